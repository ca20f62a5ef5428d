package dev.opflow.data.sql;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps recent answers, since one text is asked about at each edit, each plan and the run. */
final class Remembered<K, V> {
  private static final int LIMIT = 256;

  private final Map<K, V> answers = new ConcurrentHashMap<>();

  V get(K question, Supplier<V> answer) {
    V known = answers.get(question);
    if (known == null) {
      if (answers.size() >= LIMIT) {
        answers.clear();
      }
      known = answer.get();
      answers.put(question, known);
    }
    return known;
  }
}
