package dev.opflow.prepare.split;

import dev.opflow.api.Fitting;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Metrics;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part of every row.
 *
 * @param codes the ordinal of each row's {@link Part}
 */
record Parts(int[] codes) {
  static final int TRAIN = 0;
  static final int VALIDATION = 1;
  static final int TEST = 2;

  /** The spelling of each code. */
  static final List<String> NAMES = Stream.of(Part.values()).map(Part::toString).toList();

  /** These rows, and then further ones that are all in one part. */
  Parts followedBy(Part part, int rowCount) {
    int[] longer = Arrays.copyOf(codes, codes.length + rowCount);
    Arrays.fill(longer, codes.length, longer.length, NAMES.indexOf(part.toString()));
    return new Parts(longer);
  }

  Texts cells() {
    return new Texts(codes, NAMES.toArray(String[]::new));
  }

  int[] sizes() {
    int validation = 0;
    int test = 0;
    for (int code : codes) {
      validation += code & 1;
      test += code >> 1;
    }
    return new int[] {codes.length - validation - test, validation, test};
  }

  /** Shows and reports the size of each part that has rows. */
  void show(Fitting fitting) {
    int[] sizes = sizes();
    Map<String, Integer> filled = new LinkedHashMap<>();
    IntStream.range(0, sizes.length)
        .filter(code -> sizes[code] > 0)
        .forEach(code -> filled.put(NAMES.get(code), sizes[code]));
    double[] rows = filled.values().stream().mapToDouble(Integer::doubleValue).toArray();
    double[] percent = DoubleStream.of(rows).map(size -> 100 * size / codes.length).toArray();
    fitting.report(filled);
    fitting.show(
        new Metrics(
            "Rows in each part",
            List.copyOf(filled.keySet()),
            List.of(new Metrics.Metric("Rows", rows), new Metrics.Metric("Share (%)", percent))));
  }
}
