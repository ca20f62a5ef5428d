package dev.opflow.cli;

import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine;

/** Reads the value of an option that takes a whole number within limits. */
final class WholeNumber {
  private WholeNumber() {}

  static int read(String text, int min, int max) {
    int number = NumberUtils.toInt(text, min - 1);
    if (number < min || number > max) {
      throw new CommandLine.TypeConversionException(
          "it takes a whole number from %d to %d, not \"%s\".".formatted(min, max, text));
    }
    return number;
  }
}
