package dev.opflow.data.rows;

import dev.opflow.api.conditions.PythonConditions;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.data.shape.Action;
import dev.opflow.data.shape.Parts;
import dev.opflow.data.sql.PythonSql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The operators that keep or order rows, in pandas. */
public final class PythonRows {
  private PythonRows() {}

  /** Names the operators. */
  public static void addTo(PythonExports.Registry registry) {
    registry.operator(Filter.class, PythonRows::filter);
    registry.operator(Sort.class, PythonRows::sort);
    registry.operator(Distinct.class, PythonRows::distinct);
    registry.operator(DropMissing.class, PythonRows::dropMissing);
    registry.operator(Sample.class, PythonRows::sample);
  }

  private static void filter(Filter.Settings settings, PythonNode node) {
    Code table = node.table();
    List<Code> masks = new ArrayList<>();
    settings
        .conditions()
        .forEach(condition -> masks.add(PythonConditions.passing(condition, table, node.schema())));
    settings
        .sql()
        .ifPresent(
            sql -> masks.add(Code.of("%s == 1", PythonSql.cells(sql, table, node.schema()))));
    Code passes = PythonConditions.combine(settings.match(), masks);
    node.code(
        "%s = %s[%s]",
        node.output(),
        table,
        settings.action() == Action.KEEP ? passes : PythonConditions.not(passes));
  }

  private static void sort(Sort.Settings settings, PythonNode node) {
    List<Boolean> ascending = settings.by().stream().map(key -> !key.descending()).toList();
    Call call =
        Call.of(
                node.table() + ".sort_values",
                settings.by().stream().map(Sort.Key::column).toList())
            .with("ascending", ascending, Collections.nCopies(ascending.size(), true))
            .with("kind", "stable")
            .with("key", Code.of("sort_key"));
    node.code("%s = %s", node.output(), call);
  }

  private static void distinct(Distinct.Settings settings, PythonNode node) {
    List<Column> keys =
        settings.columns().isEmpty() ? List.of() : Parts.andThen(node.schema(), settings.columns());
    Object keep =
        settings.keep() == Distinct.Keep.NONE
            ? false
            : settings.keep().name().toLowerCase(Locale.ROOT);
    Call call =
        Call.of(node.table() + ".drop_duplicates")
            .with("subset", keys, List.of())
            .with("keep", keep, "first");
    node.code("%s = %s", node.output(), call);
  }

  private static void dropMissing(DropMissing.Settings settings, PythonNode node) {
    Code table = node.table();
    List<Column> passedOver =
        node.schema()
            .where(column -> column.role() == Role.IGNORED || column.role().isMark())
            .columns();
    Object subset =
        passedOver.isEmpty() ? Optional.empty() : Code.of("%s.columns.drop(%s)", table, passedOver);
    Call call =
        Call.of(table + ".dropna")
            .with(
                "subset",
                settings.columns().isEmpty() ? subset : settings.columns(),
                Optional.empty())
            .with("how", settings.when().name().toLowerCase(Locale.ROOT), "any");
    node.code("%s = %s", node.output(), call);
  }

  private static void sample(Sample.Settings settings, PythonNode node) {
    if (settings.method() == Sample.Method.RANDOM) {
      node.differs("NumPy draws other rows than Opflow does.");
    } else if (settings.stratify().isPresent()) {
      node.differs("A value's share of the rows may be rounded the other way.");
    }
    Call call =
        Call.of("sample_rows", node.table())
            .with(
                "size",
                settings
                    .rows()
                    .<Object>map(count -> count)
                    .orElse(settings.fraction().orElse(Sample.DEFAULT_FRACTION)))
            .with("method", settings.method().name().toLowerCase(Locale.ROOT))
            .with("part", node.schema().find(Role.PART), Optional.empty())
            .with("stratify", settings.stratify(), Optional.empty());
    node.code("%s = %s", node.output(), call.seeded());
  }
}
