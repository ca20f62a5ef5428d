package dev.opflow.api.model;

import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.util.Map;

/**
 * Makes a model again by rerunning its chain: the nodes after the split or, without one, from the
 * first node that learns, down to the learner. Side inputs stay fixed, and side effects are
 * skipped. Many threads may call it at once; they share the run's workers and cache.
 */
public interface Recipe {
  /** The rows as they enter the chain, with their parts if the flow has a split. */
  Table rows();

  /**
   * Reruns the chain.
   *
   * @param parts the {@link Part} of each of the {@link #rows}; a missing cell leaves the row out
   * @param settings other settings, by {@code NODE.SETTING}, in the form that they have in JSON
   * @throws ProblemException if a setting is wrong or a node fails
   */
  Remade remake(Texts parts, Map<String, Object> settings);

  /** A model, and the learner's table with its predictions. */
  record Remade(Model model, Table scored) {}
}
