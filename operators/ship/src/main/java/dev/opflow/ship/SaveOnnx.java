package dev.opflow.ship;

import dev.opflow.api.Context;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.api.view.Findings;
import dev.opflow.onnx.OnnxFile;
import java.util.Locale;
import java.util.Map;

/** What Save model does for a path that ends in {@code .onnx}. */
final class SaveOnnx {
  private SaveOnnx() {}

  static boolean isWanted(OutputFile file) {
    return file.path().toLowerCase(Locale.ROOT).endsWith(".onnx");
  }

  static void plan(Planning planning) {
    planning
        .inputs(Port.MODEL)
        .getFirst()
        .ifPresent(signature -> OnnxFile.check(signature, planning.predictors(Port.MODEL)));
  }

  static void run(OutputFile file, Context context) {
    OnnxFile onnx = OnnxFile.of(context.input(Port.MODEL));
    context.workers().checkCancelled();
    context.resources().write(file, onnx::writeTo);

    context.report(Map.of("path", file.path(), "bytes", onnx.bytes()));
    Findings written = new Findings("Saved", "File", "Bytes");
    written.add(file.path(), onnx.bytes());
    written.show(context);
    Findings inputs = new Findings("Inputs of the ONNX file", "Column", "How to give it");
    onnx.inputs().forEach(inputs::add);
    inputs.show(context);
  }
}
