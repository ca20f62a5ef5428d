package dev.opflow.api;

import java.util.List;
import java.util.Set;

/**
 * What a node can do. An operator is a public, stateless class with a {@link Describe} annotation,
 * found through {@link java.util.ServiceLoader}. Most implement {@link Transform}, {@link
 * Preprocessor} or {@link Learner}, which supply the ports, the plan and the run.
 *
 * @param <S> the settings, from which come the defaults, the validation and the editor's form
 */
public interface Operator<S extends Record> {
  /** The ports that wires lead to. */
  default List<Port> inputs() {
    return List.of(Port.TABLE);
  }

  /** The ports that wires start from. */
  default List<Port> outputs() {
    return List.of(Port.TABLE);
  }

  /** What the engine must know in order to run this operator safely. */
  default Set<Trait> traits() {
    return Set.of();
  }

  /**
   * Says what each output will look like, and what is wrong, before any rows exist. An output that
   * is not given is unknown. Planning must be quick, change nothing and connect to nothing.
   *
   * <p>By now the settings are in range, the columns that they name exist, and no input is unknown.
   * The engine plans again with the exact schemas just before {@link #run}, which therefore need
   * not repeat any check.
   */
  void plan(S settings, Planning planning);

  /**
   * Hears that a flow holds this operator, before any file is read. It may start loading or
   * compiling code in the background, and returns at once. No result may depend on it.
   */
  default void warmUp(S settings) {}

  /** Gives every output. The same settings, inputs and seed must give the same result. */
  void run(S settings, Context context);
}
