package dev.opflow.api.selection;

import dev.opflow.api.ProblemException;
import dev.opflow.api.conditions.Condition;
import java.util.List;
import java.util.NavigableSet;

/** Each position has conditions of its own, so only one can be selected at a time. */
public record Cases(List<List<Condition>> cases) implements Key {
  @Override
  public List<Condition> conditions(double... positions) {
    NavigableSet<Integer> picked = Positions.among(cases.size(), positions);
    if (picked.size() > 1) {
      throw new ProblemException("Select one of these marks at a time.");
    }
    return cases.get(picked.first());
  }
}
