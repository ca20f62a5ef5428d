package dev.opflow.deep;

import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OneHot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * How encoded rows enter a network: one array for all columns that go in as they are, if there are
 * any, and then an array of category indexes for each embedded column.
 *
 * @param embeddingSizes for each column, the size of its embedding, or 0
 */
public record Inlets(Encoding encoding, int[] embeddingSizes) {
  /** The places of the embedded columns in the encoding. */
  int[] embedded() {
    return IntStream.range(0, embeddingSizes.length)
        .filter(column -> embeddingSizes[column] > 0)
        .toArray();
  }

  /** The number of inputs that go in as they are. */
  int directWidth() {
    return Arrays.stream(direct()).map(column -> encoding.columns().get(column).width()).sum();
  }

  /** The index that stands for any category that training did not see. It follows all others. */
  int unknownIndex(int column) {
    return encoding.columns().get(column).width();
  }

  /** A name for each value that the first hidden layer takes. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    for (int column : direct()) {
      names.addAll(encoding.columns().get(column).inputNames());
    }
    for (int column : embedded()) {
      IntStream.rangeClosed(1, embeddingSizes[column])
          .forEach(place -> names.add(encoding.columns().get(column).column() + " #" + place));
    }
    return names;
  }

  /** The network's input arrays for these rows. */
  INDArray[] arrays(EncodedRows encoded, int[] rows) {
    List<INDArray> arrays = new ArrayList<>();
    if (directWidth() > 0) {
      arrays.add(Nd4j.create(directInputs(encoded, rows), rows.length, directWidth()));
    }
    for (int column : embedded()) {
      float[] indexes = new float[rows.length];
      for (int place = 0; place < rows.length; place++) {
        indexes[place] = (float) indexOf(encoded, rows[place], column);
      }
      arrays.add(Nd4j.create(indexes, rows.length, 1));
    }
    return arrays.toArray(INDArray[]::new);
  }

  private int[] direct() {
    return IntStream.range(0, embeddingSizes.length)
        .filter(column -> embeddingSizes[column] == 0)
        .toArray();
  }

  /** The inputs that go in as they are, row after row. */
  float[] directInputs(EncodedRows encoded, int[] rows) {
    int[] direct = direct();
    float[] cells = new float[Math.multiplyExact(rows.length, directWidth())];
    int offset = 0;
    for (int row : rows) {
      for (int column : direct) {
        ColumnEncoding rule = encoding.columns().get(column);
        rule.expand(encoded.condensed(row, column), cells, offset);
        offset += rule.width();
      }
    }
    return cells;
  }

  /** A gap has the index after the categories, which is the unknown one if training saw no gap. */
  int indexOf(EncodedRows encoded, int row, int column) {
    float condensed = encoded.condensed(row, column);
    if (Float.isNaN(condensed)) {
      return ((OneHot) encoding.columns().get(column)).categories().size();
    }
    return condensed == OneHot.UNKNOWN ? unknownIndex(column) : (int) condensed;
  }
}
