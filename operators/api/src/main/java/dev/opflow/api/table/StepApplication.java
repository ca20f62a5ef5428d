package dev.opflow.api.table;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.memory.HeldValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fits a step into a table: finds what it does to the columns by trying it on no rows. */
final class StepApplication {
  private final Set<String> takenNames;
  private final Map<String, List<Column>> successors = new HashMap<>();
  private final List<Column> appended = new ArrayList<>();
  private final Map<Derivation, List<Column>> outputs = new LinkedHashMap<>();
  private final Schema result;

  StepApplication(Schema schema, Step step, boolean learned) {
    List<Trial> trials =
        SideBySide.flatten(step).map(one -> Trial.of(one, schema, learned)).toList();
    takenNames = new HashSet<>(schema.names());
    trials.forEach(trial -> trial.dropped().forEach(input -> takenNames.remove(input.name())));
    trials.forEach(this::place);

    List<Column> columns = new ArrayList<>();
    schema
        .columns()
        .forEach(column -> columns.addAll(successors.getOrDefault(column.name(), List.of(column))));
    columns.addAll(appended);
    result = schema.withColumns(columns);
  }

  Schema schema() {
    return result;
  }

  Table apply(Table table) {
    Workers workers = table.workers();
    return table.transform(result, rows -> apply(rows, workers));
  }

  /** A wide table may be a single batch, so the workers also share the steps. */
  Batch apply(Batch rows, Workers workers) {
    List<Derivation> steps = List.copyOf(outputs.keySet());
    Iterator<Batch> results = workers.map(steps, made -> compute(made, rows)).iterator();
    Map<String, HeldValues> cells = HashMap.newHashMap(result.columns().size());
    rows.names().forEach(name -> cells.put(name, rows.held(name)));
    for (List<Column> columns : outputs.values()) {
      Batch computed = results.next();
      columns.forEach(column -> cells.put(column.name(), outputOf(computed, column)));
    }
    return Batch.holding(rows.rowCount(), cells).select(result.names());
  }

  private static Batch compute(Derivation made, Batch rows) {
    Batch computed = made.step().apply(rows.select(names(made.inputs())));
    if (computed.rowCount() != rows.rowCount()) {
      throw new IllegalStateException(
          "a step made %d rows of %d".formatted(computed.rowCount(), rows.rowCount()));
    }
    return computed;
  }

  private static HeldValues outputOf(Batch computed, Column column) {
    HeldValues values = computed.held(((Origin.Derived) column.origin()).output());
    if (values.type() != column.type()) {
      throw new IllegalStateException(
          "a step gave \"%s\" a type that depends on the rows".formatted(column.name()));
    }
    return values;
  }

  private void place(Trial trial) {
    List<Column> dropped = trial.dropped();
    List<String> added = trial.added();
    dropped.forEach(input -> successors.putIfAbsent(input.name(), new ArrayList<>()));
    for (Column input : trial.replaced()) {
      successors.put(input.name(), List.of(output(trial, input.name(), input.name(), input)));
    }
    for (String output : added) {
      String name = Schema.freshName(output, takenNames::contains);
      takenNames.add(name);
      // A renamed column keeps its role, and all that comes of an ignored column is ignored.
      boolean inherits =
          dropped.size() == 1 && (added.size() == 1 || dropped.getFirst().role() == Role.IGNORED);
      Column column = output(trial, output, name, inherits ? dropped.getFirst() : null);
      (dropped.isEmpty() ? appended : requireNonNull(successors.get(dropped.getFirst().name())))
          .add(column);
    }
  }

  private Column output(Trial trial, String output, String name, @Nullable Column predecessor) {
    Column column =
        new Column(
            name,
            trial.after().values(output).type(),
            predecessor == null ? Role.FEATURE : predecessor.role(),
            predecessor == null ? Optional.empty() : predecessor.className(),
            new Origin.Derived(trial.derivation(), output));
    outputs.computeIfAbsent(trial.derivation(), _ -> new ArrayList<>()).add(column);
    return column;
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /** One step, with its input and output for no rows. */
  private record Trial(Derivation derivation, Batch before, Batch after) {
    static Trial of(Step step, Schema schema, boolean learned) {
      List<Column> inputs = step.inputs().stream().map(schema::column).toList();
      Batch before = Batch.empty(inputs);
      try {
        return new Trial(Derivation.of(step, inputs, learned), before, step.apply(before));
      } catch (AbsentColumnException undeclared) {
        throw new ProblemException(
            "The operator's step %s reads the column \"%s\" without declaring it. Its author must hold the name as a ColumnName in the step's record, not as a String, or list it in inputs()."
                .formatted(step.getClass().getSimpleName(), undeclared.column()));
      }
    }

    List<Column> dropped() {
      Set<String> kept = Set.copyOf(after.names());
      return derivation.inputs().stream().filter(input -> !kept.contains(input.name())).toList();
    }

    @SuppressWarnings("ReferenceEquality") // An untouched column is the very object handed in.
    List<Column> replaced() {
      Set<String> kept = Set.copyOf(after.names());
      return derivation.inputs().stream()
          .filter(input -> kept.contains(input.name()))
          .filter(input -> after.values(input.name()) != before.values(input.name()))
          .toList();
    }

    List<String> added() {
      Set<String> old = Set.copyOf(before.names());
      return after.names().stream().filter(name -> !old.contains(name)).toList();
    }
  }
}
