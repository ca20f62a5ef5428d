package dev.opflow.prepare.generate;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Findings;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The classes of generated rows. */
final class Labels {
  private Labels() {}

  /** The class of each row, in a random order. Their names sort as their numbers do. */
  static Texts deal(GenerateData.Settings settings, SplittableRandom random) {
    int[] sizes = sizes(settings);
    int[] codes = new int[settings.rows()];
    int start = 0;
    for (int label = 0; label < sizes.length; start += sizes[label++]) {
      Arrays.fill(codes, start, start + sizes[label], label);
    }
    Shuffle.inPlace(codes, random);
    String pattern = "c%0" + Integer.toString(sizes.length).length() + "d";
    return new Texts(
        codes,
        IntStream.rangeClosed(1, sizes.length)
            .mapToObj(number -> String.format(Locale.ROOT, pattern, number))
            .toArray(String[]::new));
  }

  static void show(Texts labels, Feedback feedback) {
    int[] sizes = new int[labels.dictionary().length];
    for (int code : labels.codes()) {
      sizes[code]++;
    }
    Findings findings = new Findings("Rows by class", "Class", "Rows");
    for (int label = 0; label < sizes.length; label++) {
      findings.add(labels.dictionary()[label], sizes[label]);
    }
    findings.show(feedback);
  }

  /** Each class gets its share of the rows, rounded, and at least one. */
  private static int[] sizes(GenerateData.Settings settings) {
    int count = settings.classCount();
    List<Double> shares =
        settings.shares().isEmpty() ? Collections.nCopies(count, 1.0) : settings.shares();
    double total = shares.stream().mapToDouble(Double::doubleValue).sum();
    int[] sizes = new int[count];
    double soFar = 0;
    int start = 0;
    for (int label = 0; label < count; start += sizes[label++]) {
      soFar += shares.get(label);
      int room = settings.rows() - (count - 1 - label);
      sizes[label] =
          Math.clamp(Math.round(soFar / total * settings.rows()), start + 1, room) - start;
    }
    return sizes;
  }
}
