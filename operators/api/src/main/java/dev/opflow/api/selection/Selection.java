package dev.opflow.api.selection;

import dev.opflow.api.conditions.Condition;
import java.util.List;
import java.util.stream.Stream;

/** What the user has pointed at in a view: a mark, or a region with a pick along each axis. */
public record Selection(Subject subject, List<Picked> picks) {
  /** Positions along one axis; see {@link Key#conditions}. */
  public record Picked(Key key, double[] positions) {}

  /** The conditions that the selected rows, and only they, all pass. */
  public List<Condition> conditions() {
    return Stream.concat(
            picks.stream().flatMap(pick -> pick.key().conditions(pick.positions()).stream()),
            subject.conditions().stream())
        .distinct()
        .toList();
  }
}
