package dev.opflow.api.view;

import java.util.List;
import java.util.Optional;

/**
 * The trials of a search, as a table and a chart. The editor can write any trial's settings into
 * the flow.
 *
 * @param settings what was searched, each as {@code NODE.SETTING}
 * @param best the number of the best trial so far
 */
public record Trials(
    String title,
    String metric,
    boolean higherIsBetter,
    List<String> settings,
    List<TrialRow> rows,
    Optional<Integer> best)
    implements View {
  /**
   * One trial.
   *
   * @param values one for each setting, in the form that it has in JSON
   * @param share how much of a full training it got, from 0 to 1
   */
  public record TrialRow(
      int number,
      List<Object> values,
      double score,
      double deviation,
      double share,
      Optional<String> failure) {}
}
