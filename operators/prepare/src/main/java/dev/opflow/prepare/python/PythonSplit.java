package dev.opflow.prepare.python;

import dev.opflow.api.Port;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.prepare.split.Split;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Marks each row's part. */
final class PythonSplit {
  private PythonSplit() {}

  static void write(Split.Settings settings, PythonNode node) {
    Code table = node.table();
    Column part = node.outputSchema().find(Role.PART).orElseThrow();
    Map<Part, Code> given = new EnumMap<>(Part.class);
    for (Part other : List.of(Part.VALIDATION, Part.TEST)) {
      node.tables(new Port.OfTable(other.toString(), Port.Arity.OPTIONAL))
          .forEach(rows -> given.put(other, rows));
    }
    double test = given.containsKey(Part.TEST) ? 0 : settings.test();
    double validation = given.containsKey(Part.VALIDATION) ? 0 : settings.validation();

    Code parts = parts(settings, table, test, validation, node);
    List<Code> pieces = new ArrayList<>(List.of(marked(table, part, parts)));
    given.forEach((other, rows) -> pieces.add(marked(rows, part, Code.literal(other.toString()))));
    node.code(
        "%s = %s",
        node.output(),
        given.isEmpty() ? pieces.getFirst() : Code.of("pd.concat(%s, ignore_index=True)", pieces));
  }

  private static Code parts(
      Split.Settings settings, Code table, double test, double validation, PythonNode node) {
    if (settings.column().isPresent()) {
      return Code.of("stated_parts(%s[%s])", table, settings.column());
    } else if (test + validation == 0) {
      return Code.literal(Part.TRAIN.toString());
    } else if (settings.time().isPresent()) {
      return Call.of("parts_in_time", Code.of("%s[%s]", table, settings.time()))
          .with("test", test)
          .with("validation", validation, 0.0)
          .code();
    }
    node.differs("NumPy draws other rows than Opflow does, so all scores below differ by chance.");
    if (settings.group().isPresent() && settings.stratify().isPresent()) {
      node.differs(
          "Groups are drawn without regard to \"%s\".".formatted(settings.stratify().get()));
    }
    Call draw =
        settings
            .group()
            .map(group -> Call.of("parts_by_group", Code.of("%s[%s]", table, group)))
            .orElse(
                Call.of("random_parts", table)
                    .with("stratify", settings.stratify(), Optional.empty()));
    return draw.with("test", test).with("validation", validation, 0.0).seeded().code();
  }

  /** The column is called part, or part_1 and so on, so its name is a keyword. */
  private static Code marked(Code table, Column part, Code parts) {
    return Call.of(table + ".assign").with(part.name(), parts).code();
  }
}
