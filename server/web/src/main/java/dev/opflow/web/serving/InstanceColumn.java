package dev.opflow.web.serving;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * One input's values in a request, as JSON gave them: numbers, or texts if some are no numbers. The
 * model's own conversion takes it from there.
 */
final class InstanceColumn {
  /** From here on, a double cannot tell one whole number from the next. */
  private static final double EXACT_LIMIT = 0x1p53;

  private final ColumnType known;
  private double[] numbers = new double[1];
  private @Nullable String @Nullable [] texts;
  private int size;

  InstanceColumn(ColumnType known) {
    this.known = known;
  }

  int size() {
    return size;
  }

  /** Adds the scalar at which the parser stands. */
  void add(JsonParser json) {
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * size);
      texts = texts == null ? null : Arrays.copyOf(texts, numbers.length);
    }
    JsonToken token = json.currentToken();
    double number = token.isNumeric() ? json.getDoubleValue() : Double.NaN;
    boolean isLong = token == JsonToken.VALUE_NUMBER_INT && Math.abs(number) >= EXACT_LIMIT;
    if (isLong || (!token.isNumeric() && token != JsonToken.VALUE_NULL)) {
      texts = texts == null ? new String[numbers.length] : texts;
      texts[size] = json.getString();
    }
    numbers[size++] = number;
  }

  Values values() {
    Numbers given = new Numbers(Arrays.copyOf(numbers, size));
    if (texts != null || (!known.isNumeric() && given.missingCount() == size)) {
      @Nullable String[] spelled = new String[size];
      for (int row = 0; row < size; row++) {
        spelled[row] = texts == null || texts[row] == null ? given.text(row) : texts[row];
      }
      return Texts.of(spelled);
    }
    return known == ColumnType.INTEGER ? wholeIfAllAre(given) : given;
  }

  private static Values wholeIfAllAre(Numbers given) {
    long[] whole = new long[given.size()];
    for (int row = 0; row < whole.length; row++) {
      double number = given.numbers()[row];
      if (Double.isNaN(number)) {
        whole[row] = Longs.MISSING;
      } else if (number == Math.rint(number) && Math.abs(number) < EXACT_LIMIT) {
        whole[row] = (long) number;
      } else {
        return given;
      }
    }
    return Longs.of(whole);
  }
}
