package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Intake;
import java.util.Arrays;
import java.util.List;

/** The texts that stand for a missing value. */
final class MissingWords {
  private final byte[][] stated;

  /** These texts are missing in every column. */
  MissingWords(List<String> stated) {
    this.stated = stated.stream().map(text -> text.trim().getBytes(UTF_8)).toArray(byte[][]::new);
  }

  static boolean isMarker(String text) {
    return Intake.isMissingWord(text);
  }

  boolean hasStated() {
    return stated.length > 0;
  }

  boolean isStated(byte[] bytes, int start, int end) {
    for (byte[] word : stated) {
      if (Arrays.equals(bytes, start, end, word, 0, word.length)) {
        return true;
      }
    }
    return false;
  }
}
