package dev.opflow.api.model;

import dev.opflow.api.plain.Fingerprint;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Hashes each predictor once: a forest has millions of numbers, and scores many tables. */
final class PredictorPrints {
  /** Records compare their arrays by identity, so a look-up reads no weights. */
  private static final Map<Predictor, String> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  private PredictorPrints() {}

  static String of(Predictor predictor) {
    String print = KNOWN.get(predictor);
    if (print == null) {
      print = Fingerprint.of(predictor);
      KNOWN.put(predictor, print);
    }
    return print;
  }
}
