package dev.opflow.data.combine;

import dev.opflow.api.Port;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.data.shape.Parts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The operators that combine rows, in pandas. */
public final class PythonCombining {
  private PythonCombining() {}

  /** Names the operators. */
  public static void addTo(PythonExports.Registry registry) {
    registry.operator(Aggregate.class, PythonCombining::aggregate);
    registry.operator(Pivot.class, PythonCombining::pivot);
    registry.operator(Unpivot.class, PythonCombining::unpivot);
    registry.operator(Union.class, PythonCombining::union);
    registry.operator(Join.class, PythonCombining::join);
  }

  private static void aggregate(Aggregate.Settings settings, PythonNode node) {
    Map<String, Code> summaries = new LinkedHashMap<>();
    for (Aggregate.Summary summary : settings.summaries()) {
      summaries.put(
          summary.resultName(),
          Code.of("(%s, %s)", summary.column(), function(summary.statistic())));
    }
    if (!settings.countColumn().isBlank()) {
      summaries.put(
          node.outputSchema().names().getLast(),
          counting(node.schema().columns().getFirst().reference()));
    }
    Call call =
        Call.of(
                "summarise",
                node.table(),
                Parts.andThen(node.schema(), settings.groupBy()),
                summaries)
            .with("part", node.schema().find(Role.PART), Optional.empty());
    node.code("%s = %s", node.output(), call);
  }

  private static void pivot(Pivot.Settings settings, PythonNode node) {
    Optional<Statistic> statistic =
        settings.values().map(values -> settings.statisticFor(node.schema().column(values)));
    Code cells =
        settings
            .values()
            .map(values -> Code.of("(%s, %s)", values, function(statistic.orElseThrow())))
            .orElse(counting(settings.column()));
    Call call =
        Call.of(
                "pivot",
                node.table(),
                Parts.andThen(node.schema(), settings.groupBy()),
                settings.column(),
                cells)
            .with(
                "empty",
                Code.of(statistic.map(Statistic::counts).orElse(true) ? "0" : "None"),
                Optional.empty())
            .with("prefix", settings.prefix().orElse(""), "")
            .with("part", node.schema().find(Role.PART), Optional.empty());
    node.code("%s = %s", node.output(), call);
  }

  private static void unpivot(Unpivot.Settings settings, PythonNode node) {
    List<String> names = node.outputSchema().names();
    Code table = node.table();
    List<Column> stacked = settings.stacked(node.schema());
    Code melted =
        Call.of(table + ".melt", Code.of("%s.columns.drop(%s)", table, stacked), stacked)
            .with("var_name", names.get(names.size() - 2))
            .with("value_name", names.getLast())
            .code();
    node.code(
        "%s = %s",
        node.output(),
        settings.dropMissing() ? Code.of("%s.dropna(subset=%s)", melted, names.getLast()) : melted);
  }

  private static void union(Union.Settings settings, PythonNode node) {
    List<Code> tables = new ArrayList<>(node.tables(Port.TABLE));
    if (settings.sourceColumn().filter(name -> !name.isBlank()).isPresent()) {
      String source = node.outputSchema().names().getLast();
      for (int index = 0; index < tables.size(); index++) {
        tables.set(index, Code.of("%s.assign(**%s)", tables.get(index), Map.of(source, index + 1)));
      }
    }
    Call call =
        Call.of("pd.concat", tables)
            .with("join", settings.columns() == Union.Columns.ALL ? "outer" : "inner", "outer")
            .with("ignore_index", true);
    node.code("%s = %s", node.output(), call);
  }

  private static void join(Join.Settings settings, PythonNode node) {
    Schema right = node.schemas(Join.RIGHT).getFirst();
    List<JoinKey> keys = JoinKey.all(settings, node.schema(), right);
    Map<Column, Column> pairs = new LinkedHashMap<>();
    keys.forEach(key -> pairs.put(key.left(), key.right()));
    if (pairs.size() < keys.size()) {
      throw new NotInPythonException(
          "The script cannot match one left column with two right ones.");
    }
    // The result has the right table's other columns after the left table's, in their order.
    Map<String, String> renamed = new LinkedHashMap<>();
    if (settings.kind().addsColumns()) {
      Iterator<String> added =
          node.outputSchema().names().listIterator(node.schema().names().size());
      right
          .where(column -> !pairs.containsValue(column))
          .names()
          .forEach(name -> renamed.put(name, added.next()));
      renamed.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
    }
    Call call =
        Call.of(
                "join",
                node.table(),
                node.tables(Join.RIGHT).getFirst(),
                pairs,
                settings.kind().name().toLowerCase(Locale.ROOT))
            .with("renamed", renamed, Map.of());
    node.code("%s = %s", node.output(), call);
  }

  private static Code counting(ColumnName any) {
    return Code.of("(%s, \"size\")", any);
  }

  /** The name that pandas has for a statistic, or else a function of the script. */
  private static Code function(Statistic statistic) {
    return switch (statistic) {
      case SUM -> Code.of("total");
      case MODE -> Code.of("commonest");
      case MISSING -> Code.of("gap_count");
      case DEVIATION -> Code.literal("std");
      case DISTINCT -> Code.literal("nunique");
      case MIN -> Code.of("least");
      case MAX -> Code.of("greatest");
      case MEAN, MEDIAN, COUNT, FIRST, LAST ->
          Code.literal(statistic.name().toLowerCase(Locale.ROOT));
    };
  }
}
