package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import java.util.Optional;

/** The colour settings of the charts that draw single rows. */
public record Coloring(
    @Label("Colour by")
        @Help(
            "The column that gives each row its colour; by default, the label or a column with few values")
        Optional<ColumnName> color,
    @Label("One colour") @Help("Draw all rows alike") @ShownWhen(setting = "color", is = "")
        boolean oneColor) {

  Optional<Column> column(Scene scene) {
    return scene.column(color).or(() -> oneColor ? Optional.empty() : scene.defaults().divider());
  }
}
