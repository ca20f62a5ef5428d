package dev.opflow.engine.python;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.engine.plan.Outlet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the script has for each wire so far. */
final class Wires {
  private final Map<Outlet, Frame> tables = new HashMap<>();
  private final Map<Outlet, Learned> models = new HashMap<>();

  /** The result of each pending step that some node has needed. */
  private final IdentityHashMap<Frame.Link, Frame.Rows> applied = new IdentityHashMap<>();

  /** The variables that several branches read, so that none may overwrite them. */
  private final Set<Code> shared = new HashSet<>();

  /** A model, and the table that went into its learner. */
  record Learned(PythonModel model, Frame input) {}

  /** A copy for trying something out. */
  Wires scratch() {
    Wires scratch = new Wires();
    scratch.tables.putAll(tables);
    scratch.models.putAll(models);
    return scratch;
  }

  Frame table(Outlet wire) {
    return requireNonNull(tables.get(wire));
  }

  Learned model(Outlet wire) {
    return requireNonNull(models.get(wire));
  }

  void require(Outlet wire) {
    if (!tables.containsKey(wire) && !models.containsKey(wire)) {
      throw new NotInPythonException(
          "It needs the %s of \"%s\", which is not exported.".formatted(wire.port(), wire.node()));
    }
  }

  void put(Outlet wire, Frame frame, int readers) {
    tables.put(wire, frame);
    if (readers > 1) {
      shared.add(frame.rows().variable());
    }
  }

  void put(Outlet wire, Learned learned) {
    models.put(wire, learned);
    shared.add(learned.input().rows().variable());
  }

  boolean mayOverwrite(Frame frame) {
    return frame.pending().isEmpty() && !shared.contains(frame.rows().variable());
  }

  /** The table after its pending steps, whose code is written the first time. */
  Frame.Rows finish(Frame frame, Script script) {
    Frame.Rows rows = frame.rows();
    for (Frame.Link link : frame.pending()) {
      if (!applied.containsKey(link)) {
        Code variable = script.variable("after_" + link.stage().name());
        shared.add(variable);
        applied.put(link, apply(link, rows, variable, script));
      }
      rows = requireNonNull(applied.get(link));
    }
    return rows;
  }

  /** Writes the code that applies a step to some rows, and puts the result in a variable. */
  static Frame.Rows apply(Frame.Link link, Frame.Rows rows, Code variable, Script script) {
    UnaryOperator<Code> again;
    if (link.kind() == Frame.Kind.FUNCTION) {
      again = table -> Code.of("%s(%s)", link.stage().estimator().positional().getFirst(), table);
      script.code(Code.of("%s = %s", variable, again.apply(rows.variable())));
    } else {
      Code step = script.variable(link.stage().name() + "_step");
      again = table -> Code.of("apply_step(%s, %s)", step, table);
      script.code(Code.of("%s = %s", step, link.stage().estimator()));
      script.code(Code.of("%s = %s", variable, fit(link, step, rows.variable())));
    }
    return new Frame.Rows(
        variable,
        link.after(),
        Stream.concat(rows.history().stream(), Stream.of(new Frame.Applied(link.made(), again)))
            .toList(),
        rows.columnsMayDiffer() || link.mayGiveOtherColumns());
  }

  private static Call fit(Frame.Link link, Code step, Code table) {
    List<Column> aside = new ArrayList<>(Frame.others(link.before()));
    aside.removeAll(Set.copyOf(link.othersTouched()));
    Optional<Column> label =
        link.before().find(Role.LABEL).filter(_ -> link.kind() == Frame.Kind.FITTED_TO_LABEL);
    return Call.of("fit_step", step, table)
        .with("aside", aside)
        .with("part", link.before().find(Role.PART), Optional.empty())
        .with("label", label, Optional.empty());
  }
}
