package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.data.shape.Cells;
import dev.opflow.data.shape.Origins;
import dev.opflow.data.shape.Parts;
import dev.opflow.data.shape.RowCounts;
import dev.opflow.data.shape.Stacking;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Runs one SELECT over up to three tables. */
@Describe(
    id = "sql",
    title = "SQL",
    category = Category.ROWS,
    icon = "sql",
    help =
        "Runs a SELECT over the tables wired to it, which are called input, input2 and input3. After a split it runs on each part alone.")
public final class SqlQuery implements Operator<SqlQuery.Settings> {
  /** The setting that holds the query. */
  static final String SETTING = "query";

  private static final List<Port.OfTable> PORTS =
      List.of(
          Port.TABLE,
          new Port.OfTable("input2", Port.Arity.OPTIONAL),
          new Port.OfTable("input3", Port.Arity.OPTIONAL));

  /** The query. */
  public record Settings(
      @Help("One SELECT in DuckDB's SQL") @Default("SELECT * FROM input") @Widget(Widget.Kind.SQL)
          String query) {
    UserSql sql() {
      return new UserSql(SETTING, query);
    }
  }

  @Override
  public List<Port> inputs() {
    return List.copyOf(PORTS);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Map<String, Schema> inputs = byName(planning::inputs, Parts::real);
    if (planning.resources().isConfined()) {
      Probation.require(Probation.Kind.QUERY, settings.sql(), inputs);
    }
    Syntax syntax = Reach.checked(settings.sql(), inputs);
    if (inputs.values().stream().allMatch(Schema::isExact)) {
      Schema described = BoundQuery.describe(settings.sql(), syntax, inputs);
      planning.output(Port.TABLE, new ResultColumns(syntax, inputs).of(described));
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Map<String, Table> tables = byName(context::inputs, table -> Parts.real(table, context));
    Map<String, Schema> inputs = mapValues(tables, Table::schema);
    Syntax syntax = Reach.checked(settings.sql(), inputs);
    ResultColumns columns = new ResultColumns(syntax, inputs);
    Schema described = BoundQuery.describe(settings.sql(), syntax, inputs);
    Schema schema = columns.of(described);
    Schema first = requireNonNull(inputs.get(BoundQuery.INPUT));
    Set<String> passedOn =
        RowNumbers.areEnoughFor(syntax, first) ? columns.passedOn(described) : Set.of();
    Map<String, Schema> declared = declared(syntax, inputs, described, passedOn);
    try (BoundQuery query = BoundQuery.of(settings.sql(), declared, context.workers())) {
      Running running = (rows, seed) -> query.run(rows, described, passedOn, seed);
      List<Batch> batches =
          schema
              .find(Role.PART)
              .map(part -> runOnEachPart(running, tables, part.name(), context.seed()))
              .orElseGet(() -> running.on(tables, context.seed()));
      RowCounts.output(
          context.input(Port.TABLE), Stacking.table(schema, batches, context), context);
    }
    Origins.noticeForgotten(columns.forgotten(schema), context);
  }

  private interface Running {
    List<Batch> on(Map<String, Table> tables, long seed);
  }

  /** The columns that DuckDB must see, given those that it need not bring back. */
  private static Map<String, Schema> declared(
      Syntax syntax, Map<String, Schema> inputs, Schema described, Set<String> passedOn) {
    if (passedOn.isEmpty()) {
      return NamedColumns.areEnoughFor(syntax, inputs.keySet())
          ? NamedColumns.of(syntax, inputs)
          : inputs;
    }
    // A name that DuckDB makes up depends on the columns beside it.
    Schema computed = described.where(column -> !passedOn.contains(column.name()));
    boolean keepsNames = syntax.allWords().containsAll(SqlNames.folded(computed));
    Schema input =
        requireNonNull(
            (keepsNames ? NamedColumns.of(syntax, inputs) : inputs).get(BoundQuery.INPUT));
    return Map.of(BoundQuery.INPUT, input.with(RowNumbers.COLUMN));
  }

  /** A table that is not split, such as one to look values up in, is whole for every part. */
  private static List<Batch> runOnEachPart(
      Running running, Map<String, Table> tables, String mark, long seed) {
    List<Batch> batches = new ArrayList<>();
    for (Part part : Part.values()) {
      Map<String, Table> share =
          mapValues(tables, table -> table.isSplit() ? table.part(part) : table);
      if (share.values().stream().anyMatch(table -> table.isSplit() && table.rowCount() > 0)) {
        running
            .on(share, seed + part.name().hashCode())
            .forEach(batch -> batches.add(marked(batch, mark, part)));
      }
    }
    return batches;
  }

  private static Batch marked(Batch rows, String mark, Part part) {
    if (rows.names().contains(mark)) {
      int[] agrees =
          Texts.from(rows.values(mark)).lookUp(text -> text.equals(part.toString()) ? 1 : 0);
      if (IntStream.of(agrees).anyMatch(answer -> answer == 0)) {
        throw new ProblemException(
            SETTING,
            "The query changes \"%s\", which says which part of the split each row is in. Give your column another name."
                .formatted(mark));
      }
    }
    return rows.with(mark, Cells.repeated(part.toString(), rows.rowCount()));
  }

  /** What is wired to each port, under its name in SQL. */
  private static <T> Map<String, T> byName(
      Function<Port.OfTable, List<T>> wired, UnaryOperator<T> change) {
    Map<String, T> named = new LinkedHashMap<>();
    for (Port.OfTable port : PORTS) {
      String name = port.equals(Port.TABLE) ? BoundQuery.INPUT : port.name();
      wired.apply(port).forEach(input -> named.put(name, change.apply(input)));
    }
    return named;
  }

  private static <T> Map<String, T> mapValues(
      Map<String, Table> tables, Function<Table, T> change) {
    Map<String, T> changed = new LinkedHashMap<>();
    tables.forEach((name, table) -> changed.put(name, change.apply(table)));
    return changed;
  }
}
