package dev.opflow.evaluate.explore.group;

import dev.opflow.api.Feedback;
import dev.opflow.api.selection.Categories;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds at most about a limit of groups in any column: its values if they are few, or else ranges
 * of numbers and dates and the largest of texts. Empty cells are a group of their own.
 */
public record Grouper(Table table, Column column, int limit, Feedback feedback) {
  /** More colours are hard to tell apart. */
  public static final int MAX_COLORS = 10;

  private static final int SHADES = 5;

  /** Groups to tell apart by colour. Texts go by name, so each keeps its colour in every chart. */
  public static Grouping colors(Table table, Column column, Feedback feedback) {
    Grouper grouper = new Grouper(table, column, MAX_COLORS, feedback);
    return column.type() == ColumnType.TEXT
        ? grouper.byName(grouper.largest(Optional.empty(), true))
        : grouper.rising(spread -> spread.overBulk(SHADES));
  }

  /** Groups with texts in the order of their names. Rare texts are left out. */
  public Grouping byName() {
    return column.type() == ColumnType.TEXT ? byName(largest(Optional.empty(), false)) : rising();
  }

  /**
   * Groups with the largest text first.
   *
   * @param weight the column whose sum is a text's size; by default, the number of its rows is
   * @param gatherOthers whether the smaller texts share one group, rather than being left out
   */
  public Grouping bySize(Optional<Column> weight, boolean gatherOthers) {
    return column.type() == ColumnType.TEXT
        ? Grouping.ofValues(largest(weight, gatherOthers))
        : rising();
  }

  private Grouping byName(Categories largest) {
    List<String> sorted = largest.values().stream().sorted(Keys.TEXT_ORDER).toList();
    return Grouping.ofValues(
        new Categories(column.name(), sorted, largest.others(), largest.empty()));
  }

  private Grouping rising() {
    // Rounding the width can give half as many ranges again.
    return rising(spread -> spread.withoutOutliers(Math.max(1, limit * 2 / 3)));
  }

  private Grouping rising(Function<Spread, Ranges> ranges) {
    // Of more than two different values, some are finite.
    return Levels.upTo(limit, table, column)
        .map(levels -> Grouping.ofLevels(column, levels, hasGaps()))
        .orElseGet(
            () ->
                Grouping.ofRanges(
                    column, ranges.apply(Spread.of(table, column).orElseThrow()), hasGaps()));
  }

  private Categories largest(Optional<Column> weight, boolean gatherOthers) {
    TextSizes sizes = TextSizes.of(table, column, weight);
    boolean tooMany = sizes.count() > limit;
    List<String> kept =
        sizes.largest(tooMany && gatherOthers ? limit - 1 : limit).stream()
            .map(TextSizes.Sized::text)
            .toList();
    if (tooMany) {
      feedback.notice(
          "\"%s\" has %s. The chart shows the %d %s, and %s."
              .formatted(
                  column.name(),
                  Wording.count(sizes.count(), "different value"),
                  kept.size(),
                  weight.isPresent() ? "with the largest sums" : "commonest",
                  gatherOthers ? "puts the others together" : "leaves out the others"));
    }
    Categories.Others others =
        gatherOthers ? Categories.Others.TOGETHER : Categories.Others.LEFT_OUT;
    return new Categories(
        column.name(), kept, tooMany ? others : Categories.Others.NONE, hasGaps());
  }

  private boolean hasGaps() {
    return Pieces.gaps(table, column) > 0;
  }
}
