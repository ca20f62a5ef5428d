package dev.opflow.api.selection;

import dev.opflow.api.conditions.Condition;
import java.util.List;

/** Says which rows the positions along an axis, or the colours of a legend, stand for. */
public sealed interface Key permits Scale, Bins, Categories, Cases {
  /**
   * The conditions that the rows at these positions, and only they, all pass.
   *
   * @param positions the ends of a stretch of a {@link Scale}; of any other key, counted from 0
   * @throws ProblemException if there are no such conditions
   */
  List<Condition> conditions(double... positions);
}
