package dev.opflow.data.columns;

import dev.opflow.api.conditions.PythonConditions;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Schema;
import dev.opflow.data.shape.Action;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The column operators in pandas. */
public final class PythonColumns {
  private static final Code TABLE = Code.of("table");

  private PythonColumns() {}

  /** Names the operators. */
  public static void addTo(PythonExports.Registry registry) {
    registry.operator(Select.class, PythonColumns::select);
    registry.operator(Reorder.class, PythonColumns::reorder);
    registry.operator(Rename.class, PythonColumns::rename);
    registry.operator(DateParts.class, PythonColumns::dateParts);
    registry.operator(ConvertType.class, PythonConversions::write);
    registry.operator(IfThen.class, PythonColumns::ifThen);
    registry.operator(ReplaceValues.class, PythonColumns::replace);
  }

  private static void select(Select.Settings settings, PythonNode node) {
    Schema kept = node.outputSchema();
    Schema dropped = node.schema().where(column -> !kept.has(column.name()));
    if (node.isInPipeline() && node.schema().features().containsAll(dropped.columns())) {
      node.function(List.of(Code.of("table = table.drop(columns=%s)", dropped.names())));
    } else if (settings.action() == Action.KEEP) {
      node.code("%s = %s[%s]", node.output(), node.table(), kept.names());
    } else {
      node.code("%s = %s.drop(columns=%s)", node.output(), node.table(), dropped.names());
    }
  }

  private static void reorder(Reorder.Settings settings, PythonNode node) {
    Code table = node.table();
    List<ColumnName> moved = settings.columns().stream().distinct().toList();
    Code others = Code.of("*%s.columns.drop(%s)", table, moved);
    Code chosen = Code.join(", ", moved);
    node.code(
        "%s = %s[%s]",
        node.output(),
        table,
        settings.to() == Reorder.Place.START ? List.of(chosen, others) : List.of(others, chosen));
  }

  private static void rename(Rename.Settings settings, PythonNode node) {
    node.function(List.of(Code.of("table = table.rename(columns=%s)", settings.names())));
  }

  private static void dateParts(DateParts.Settings settings, PythonNode node) {
    List<Code> statements = new ArrayList<>();
    for (Column column : made(node)) {
      Origin.Derived origin = (Origin.Derived) column.origin();
      DateParts.Extracted step = (DateParts.Extracted) origin.derivation().step();
      Code times = Code.of("table[%s].dt", step.column());
      step.parts().stream()
          .filter(part -> origin.output().equals(step.column() + part.suffix()))
          .forEach(part -> statements.add(Code.of("table[%s] = %s", column, of(part, times))));
    }
    if (settings.removeOriginal()) {
      statements.add(Code.of("table = table.drop(columns=%s)", settings.chosen(node.schema())));
    }
    node.function(statements);
  }

  private static Code of(DatePart part, Code times) {
    return switch (part) {
      case WEEK -> Code.of("%s.isocalendar().week.astype(float)", times);
      case WEEKDAY -> Code.of("%s.weekday + 1", times);
      case WEEKEND -> Code.of("to_boolean((%s.weekday + 1) // 6)", times);
      default -> Code.of("%s." + part.name().toLowerCase(Locale.ROOT), times);
    };
  }

  private static void ifThen(IfThen.Settings settings, PythonNode node) {
    Schema schema = node.schema();
    List<Code> tests =
        settings.rules().stream()
            .map(
                rule ->
                    PythonConditions.combine(
                        rule.match(),
                        rule.conditions().stream()
                            .map(one -> PythonConditions.passing(one, TABLE, schema))
                            .toList()))
            .toList();
    node.function(
        List.of(
            pick(
                node.outputSchema().column(settings.column()),
                tests,
                settings.consequences(),
                schema)));
  }

  private static void replace(ReplaceValues.Settings settings, PythonNode node) {
    Map<String, String> replacements = new LinkedHashMap<>();
    settings.replacements().forEach(one -> replacements.putIfAbsent(one.find(), one.with()));
    List<Code> statements = new ArrayList<>();
    for (Column column : made(node)) {
      ColumnName name = column.reference();
      if (column.type() == ColumnType.TEXT) {
        Call call =
            Call.of("replace_text", Code.of("table[%s]", name), replacements)
                .with("pieces", settings.scope() == ReplaceValues.Scope.PIECE, false)
                .with("ignore_case", settings.ignoreCase(), false);
        statements.add(Code.of("table[%s] = %s", name, call));
      } else {
        List<Code> tests =
            Replacing.conditions(name, settings.replacements()).stream()
                .map(condition -> PythonConditions.passing(condition, TABLE, node.schema()))
                .toList();
        statements.add(
            pick(
                column,
                tests,
                Replacing.consequences(name, settings.replacements()),
                node.schema()));
      }
    }
    node.function(statements);
  }

  private static Code pick(
      Column result, List<Code> tests, List<Consequence> consequences, Schema schema) {
    List<Code> values =
        consequences.stream().map(one -> cells(one, result.type(), schema)).toList();
    List<Code> cases =
        IntStream.range(0, tests.size())
            .mapToObj(rule -> Code.of("(%s, %s)", tests.get(rule), values.get(rule)))
            .toList();
    return Code.of("table[%s] = first_case(%s, otherwise=%s)", result, cases, values.getLast());
  }

  private static Code cells(Consequence consequence, ColumnType type, Schema schema) {
    return consequence
        .column()
        .map(schema::column)
        .map(
            column ->
                Code.of(
                    type == ColumnType.TEXT && column.type() != type
                        ? "to_text(table[%s])"
                        : "table[%s]",
                    column))
        .orElseGet(() -> Code.cell(consequence.constant(type)));
  }

  /** The columns that the node replaces or adds. */
  static List<Column> made(PythonNode node) {
    Set<Column> old = Set.copyOf(node.schema().columns());
    return node.outputSchema().where(column -> !old.contains(column)).columns();
  }
}
