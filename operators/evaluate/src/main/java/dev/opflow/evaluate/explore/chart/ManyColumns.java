package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import java.util.List;

/**
 * Chooses the columns of a chart with an axis for each.
 *
 * @param usual how many it takes by default
 * @param most how many still fit
 */
record ManyColumns(int usual, int most) {
  void check(List<ColumnName> chosen, Schema schema) {
    long count = chosen.stream().distinct().count();
    if (count == 0) {
      Defaults.require(schema, 2, Defaults::isMeasurable, "two columns of numbers or dates");
    } else if (count < 2 || count > most) {
      throw new ProblemException(
          "columns", "Choose from 2 to %d columns, not %d.".formatted(most, count));
    }
  }

  List<Column> choose(List<ColumnName> chosen, Scene scene) {
    if (!chosen.isEmpty()) {
      return scene.columns(chosen);
    }
    List<Column> found = scene.defaults().measurements(2, usual + 1);
    if (found.size() <= usual) {
      return found;
    }
    scene
        .context()
        .notice(
            "The chart shows the first %d columns of measurements. Choose others in the settings."
                .formatted(usual));
    return found.subList(0, usual);
  }
}
