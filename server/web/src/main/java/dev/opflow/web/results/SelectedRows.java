package dev.opflow.web.results;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.Operator;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.conditions.Match;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.web.protocol.Answer;
import dev.opflow.web.protocol.Request;
import dev.opflow.web.session.FlowResults;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows of a table that pass some conditions, as a table of their own. */
public final class SelectedRows {
  /**
   * The latest selection of each table that is still in use. It is soft, since it holds its table.
   */
  private static final Cache<Table, SelectedRows> LATEST =
      Caffeine.newBuilder().weakKeys().softValues().maximumSize(2).executor(Runnable::run).build();

  private final List<Condition> conditions;
  private final Table table;
  private final int[] rowNumbers;

  private SelectedRows(Table whole, List<Condition> conditions) {
    Match.check("conditions", conditions, whole.schema());
    this.conditions = conditions;
    table =
        whole.where(
            batch -> {
              boolean[] passes = Match.ALL.passing(conditions, batch);
              return row -> passes[row];
            });
    rowNumbers =
        whole
            .fold(batch -> Marks.of(Match.ALL.passing(conditions, batch)), Marks::then)
            .marked()
            .stream()
            .toArray();
  }

  /** Which of some consecutive rows are selected. */
  private record Marks(BitSet marked, int rows) {
    static Marks of(boolean[] passes) {
      BitSet marked = new BitSet();
      IntStream.range(0, passes.length).filter(row -> passes[row]).forEach(marked::set);
      return new Marks(marked, passes.length);
    }

    Marks then(Marks next) {
      next.marked.stream().forEach(row -> marked.set(rows + row));
      return new Marks(marked, rows + next.rows);
    }
  }

  static SelectedRows of(Table whole, List<Condition> conditions) {
    return LATEST
        .asMap()
        .compute(
            whole,
            (_, latest) ->
                latest != null && latest.conditions.equals(conditions)
                    ? latest
                    : new SelectedRows(whole, conditions));
  }

  /** Finds the rows that were pointed at in one of a node's views. */
  public static Answer.Selected select(FlowResults results, Request.Select request) {
    Outlet outlet = outlet(results.plan().graph(), request);
    if (!results.isCurrent(request.node()) || !results.isCurrent(outlet.node())) {
      throw new ProblemException(
          "This chart is from before the latest change. Run its node again to see its rows.");
    }
    Table whole = results.table(outlet.node(), outlet.port());
    List<Condition> conditions = request.selection().conditions();
    Table selected = of(whole, conditions).table;
    long[] missingInAll =
        requireNonNull(results.summary(outlet.node()).tables().get(outlet.port())).missing();
    return new Answer.Selected(
        outlet.node(), outlet.port(), conditions, info(selected, missingInAll), whole.rowCount());
  }

  /** Answers a question about selected rows. */
  public static Answer answer(FlowResults results, Request.Among request) {
    Request.TableQuery query = request.query();
    SelectedRows rows = of(results.table(query.node(), query.port()), request.conditions());
    return switch (query) {
      case Request.ReadPage page -> rows.page(page);
      case Request.ProfileColumns profile -> ColumnProfiles.of(rows.table, profile.columns());
    };
  }

  private static Outlet outlet(Graph graph, Request.Select request) {
    String node = request.node();
    Optional<Operator<?>> operator = graph.definition(node).map(Definition::operator);
    Optional<Outlet> outlet =
        request.selection().subject().output()
            ? operator
                .flatMap(found -> firstTable(found.outputs()))
                .map(port -> new Outlet(node, port))
            : operator
                .flatMap(found -> firstTable(found.inputs()))
                .flatMap(
                    port ->
                        graph.inputs(node).byPort().getOrDefault(port, List.of()).stream()
                            .findFirst());
    return outlet.orElseThrow(
        () ->
            new ProblemException(
                "The node \"%s\" has no table to select rows from.".formatted(node)));
  }

  private static Optional<String> firstTable(List<Port> ports) {
    return ports.stream().filter(Port.OfTable.class::isInstance).map(Port::name).findFirst();
  }

  /** Cells are copied only once they are read, so columns that have no gap at all are not. */
  private static Answer.TableInfo info(Table selected, long[] missingInAll) {
    List<Column> columns = selected.schema().columns();
    List<String> names = selected.schema().names();
    long[] missing =
        selected.fold(
            batch ->
                IntStream.range(0, names.size())
                    .mapToLong(
                        column ->
                            missingInAll[column] == 0 ? 0 : batch.missingCount(names.get(column)))
                    .toArray(),
            (total, next) -> {
              Arrays.setAll(total, column -> total[column] + next[column]);
              return total;
            });
    return new Answer.TableInfo(selected.rowCount(), Descriptions.infos(columns), missing);
  }

  /** The rows keep the numbers that they have in the whole table. */
  Answer.Page page(Request.ReadPage request) {
    Answer.Page page = Pages.read(table, request);
    return new Answer.Page(
        IntStream.of(page.rowNumbers()).map(row -> rowNumbers[row]).toArray(), page.cells());
  }
}
