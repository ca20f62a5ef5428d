package dev.opflow.learning.encoding;

import dev.opflow.api.table.Values;
import java.util.List;

/**
 * How one raw column becomes inputs. A cell is first condensed to a single number, which is what
 * training keeps in memory, and that number is expanded to {@link #width} inputs when it is used.
 */
public sealed interface ColumnEncoding permits Standardised, Binned, OneHot {
  /** The name of the raw column. */
  String column();

  /** A name for each input, for people. */
  List<String> inputNames();

  /** The number of inputs. */
  int width();

  /** Writes one number for each cell, {@code stride} apart. NaN stands for a gap. */
  void condense(Values values, float[] condensed, int offset, int stride);

  /** The same for some of the cells. */
  default void condense(
      Values values, int from, int to, float[] condensed, int offset, int stride) {
    condense(values.slice(from, to), condensed, offset, stride);
  }

  /** Writes the inputs that a condensed cell stands for, over zeros. */
  void expand(float condensed, float[] inputs, int offset);
}
