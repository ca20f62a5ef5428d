package dev.opflow.api.view;

import dev.opflow.api.selection.Key;
import dev.opflow.api.selection.Scale;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.Column;
import java.util.List;
import java.util.Optional;

/**
 * Series of points over two axes. The operator bins or samples them down to a few thousand. Rows
 * can be selected along each axis that has a key.
 *
 * @param color lists the groups of rows that series may take their colours from
 * @param sample present if only some of the rows are drawn
 */
public record Chart(
    String title,
    Axis x,
    Axis y,
    List<Series> series,
    Optional<Axis> color,
    Subject subject,
    Optional<Sample> sample)
    implements View {
  /** A chart with a colour for each series. */
  public Chart(String title, Axis x, Axis y, List<Series> series) {
    this(title, x, y, series, Optional.empty(), Subject.INPUT, Optional.empty());
  }

  /** This chart, with a legend of groups. */
  public Chart coloredBy(Optional<Axis> groups) {
    return new Chart(title, x, y, series, groups, subject, sample);
  }

  /** This chart, as one of those rows. */
  public Chart about(Subject rows) {
    return new Chart(title, x, y, series, color, rows, sample);
  }

  /**
   * An axis.
   *
   * @param title our own words, which are translated
   * @param name the user's name for what it shows, such as a column's, which never is
   * @param categories the labels of the positions 0, 1, 2 and so on; empty on a numeric axis
   * @param key which rows the positions stand for; it also tells whether numbers are dates
   */
  public record Axis(
      String title, String name, List<String> categories, boolean logarithmic, Optional<Key> key) {
    /** An axis whose positions stand for no rows. */
    public Axis(String title, List<String> categories, boolean logarithmic) {
      this(title, "", categories, logarithmic, Optional.empty());
    }

    /** A linear, numeric axis. */
    public static Axis of(String title) {
      return new Axis(title, List.of(), false);
    }

    /** A linear, numeric axis that goes by a column's name. */
    public static Axis ofColumn(String name) {
      return new Axis("", name, List.of(), false, Optional.empty());
    }

    /** An axis on which rows stand at their number or date in that column. */
    public static Axis measuring(Column column) {
      return ofColumn(column.name()).keyed(Scale.of(column));
    }

    /** This axis, with another title. */
    public Axis titled(String newTitle) {
      return new Axis(newTitle, name, categories, logarithmic, key);
    }

    /** This axis, as a list of labels. */
    public Axis listing(List<String> labels) {
      return new Axis(title, name, labels, logarithmic, key);
    }

    /** This axis, made logarithmic. */
    public Axis onLogScale() {
      return new Axis(title, name, categories, true, key);
    }

    /** This axis, with positions that stand for rows. */
    public Axis keyed(Key newKey) {
      return new Axis(title, name, categories, logarithmic, Optional.of(newKey));
    }
  }

  /**
   * Points that belong together.
   *
   * @param color the position of their group on the chart's colour axis, or {@link #OWN_COLOR}
   */
  public record Series(String name, Mark mark, double[] x, double[] y, int color) {
    /** The series belongs to no group. */
    public static final int OWN_COLOR = -1;

    /** A series that belongs to no group. */
    public Series(String name, Mark mark, double[] x, double[] y) {
      this(name, mark, x, y, OWN_COLOR);
    }

    /** This series, in the colour of a group. */
    public Series colored(int group) {
      return new Series(name, mark, x, y, group);
    }
  }

  /** How points are drawn. */
  public enum Mark {
    LINE,
    /** A thin, dashed line to compare with, such as that of chance. */
    GUIDE,
    /** The points are an outline, which is shaded in the colour of the next series. */
    AREA,
    /** On a numeric axis, bars are centred on x and touch, as in a histogram. */
    BAR,
    /** Bars on top of those of the earlier series. */
    STACKED_BAR,
    DOT
  }

  /** How many rows are drawn, out of how many. */
  public record Sample(long drawn, long rows) {}
}
