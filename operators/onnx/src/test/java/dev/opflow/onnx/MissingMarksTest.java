package dev.opflow.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.model.Model;
import dev.opflow.api.table.MissingMarks;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MissingMarksTest {
  @Test
  void whatStoodForAMissingValueInTrainingDoesSoInOnnx() {
    Table rows =
        Tables.of(
            "size, kind, price:label", "1,a,10", "2,b,25", ",,90", "3,a,30", ",b,70", "4,,45");
    Table read = rows.withSchema(MissingMarks.noted(rows.schema(), List.of("-999", "unknown")));
    Model model = OnnxRuntime.trial("linear-regressor", "{}", read).run().model();

    Map<String, Object[]> marked =
        Map.of(
            "size",
            new double[][] {{-999}, {Double.NaN}, {1}},
            "kind",
            new String[][] {{"unknown"}, {""}, {"a"}});
    double[] predicted = OnnxRuntime.numbers(OnnxRuntime.run(model, marked).get("prediction"), 0);

    assertThat(predicted[0]).isEqualTo(predicted[1]).isNotEqualTo(predicted[2]);
  }
}
