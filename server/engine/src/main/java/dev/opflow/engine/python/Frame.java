package dev.opflow.engine.python;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table on a wire, as the script has it: a variable, and the steps that are not yet applied to
 * it. A learner puts those into its pipeline. Any other node has them applied first.
 *
 * @param wrapper what resamplers above put a learner's estimator into
 */
record Frame(Rows rows, List<Link> pending, UnaryOperator<Call> wrapper) {
  /**
   * A table in a variable.
   *
   * @param history the steps that it has been through, which a model must repeat on new rows
   */
  record Rows(Code variable, Schema schema, List<Applied> history, boolean columnsMayDiffer) {}

  /** A step, with the code that applies it to any table. */
  record Applied(Set<Derivation> made, UnaryOperator<Code> to) {}

  /** How a step is called. */
  enum Kind {
    FUNCTION,
    FITTED,
    FITTED_TO_LABEL
  }

  /** A step between two schemas. A function's estimator is its FunctionTransformer. */
  record Link(String node, PythonPipeline.Stage stage, Kind kind, Schema before, Schema after) {
    Set<Derivation> made() {
      Set<Derivation> made = derivations(after.columns());
      made.removeAll(derivations(before.columns()));
      return made;
    }

    /** The columns that are no features, but that the step reads or changes. */
    List<Column> othersTouched() {
      Set<Column> read =
          made().stream().flatMap(step -> step.inputs().stream()).collect(Collectors.toSet());
      Set<Column> kept = Set.copyOf(after.columns());
      return others(before).stream()
          .filter(column -> read.contains(column) || !kept.contains(column))
          .toList();
    }

    /** A pipeline is given the features alone, and all that comes out of it is a feature. */
    boolean fitsPipeline() {
      return othersTouched().isEmpty() && others(after).equals(others(before));
    }

    boolean mayGiveOtherColumns() {
      return kind != Kind.FUNCTION && !after.names().equals(before.names());
    }
  }

  static Frame of(Rows rows) {
    return new Frame(rows, List.of(), UnaryOperator.identity());
  }

  static Set<Derivation> derivations(List<Column> columns) {
    return new HashSet<>(new Lineage(columns).derivations());
  }

  static List<Column> others(Schema schema) {
    Set<Column> features = Set.copyOf(schema.features());
    return schema.where(column -> !features.contains(column)).columns();
  }

  Frame then(Link link) {
    return new Frame(rows, Stream.concat(pending.stream(), Stream.of(link)).toList(), wrapper);
  }

  Frame withWrapper(UnaryOperator<Call> other) {
    return new Frame(rows, pending, other);
  }

  /** Other rows with nothing pending, which are resampled as these are. */
  Frame withRows(Rows other) {
    return new Frame(other, List.of(), wrapper);
  }

  boolean columnsMayDiffer() {
    return rows.columnsMayDiffer() || pending.stream().anyMatch(Link::mayGiveOtherColumns);
  }

  /** The nodes behind the pending steps that have settings of scikit-learn's kind. */
  List<String> fittedNodes() {
    return pending.stream().filter(link -> link.kind() != Kind.FUNCTION).map(Link::node).toList();
  }

  Set<Derivation> pendingDerivations() {
    return pending.stream().flatMap(link -> link.made().stream()).collect(Collectors.toSet());
  }
}
