package dev.opflow.web.results;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Table;
import dev.opflow.web.protocol.Answer;
import dev.opflow.web.protocol.Request;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The small histograms above a table's columns. */
public final class ColumnProfiles {
  private static final int RANGES = 16;
  private static final int COMMONEST = 50;
  private static final int FEW_NUMBERS = 20;
  private static final MathContext EDGE_DIGITS = new MathContext(6);

  private ColumnProfiles() {}

  /** The profiles of some consecutive columns. */
  public static Answer.Profiles of(Table table, Request.Span span) {
    return new Answer.Profiles(
        Pages.columns(table, span).stream().map(column -> of(table, column)).toList());
  }

  private static Answer.Profile of(Table table, Column column) {
    return column.type() == ColumnType.TEXT || column.type() == ColumnType.BOOLEAN
        ? commonest(table, column)
        : numeric(table, column);
  }

  private static Answer.Profile commonest(Table table, Column column) {
    Map<String, Long> counts = table.counts(column.reference());
    List<Answer.Bar> bars =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(COMMONEST)
            .map(
                entry ->
                    new Answer.Bar(
                        Pages.shortened(entry.getKey()),
                        Pages.shortened(entry.getKey()),
                        entry.getValue()))
            .toList();
    return new Answer.Profile(column.name(), bars, Optional.of(counts.size()), false);
  }

  private static Answer.Profile numeric(Table table, Column column) {
    List<double[]> pieces =
        table.batches().stream().map(batch -> batch.numbers(column.reference())).toList();
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (double[] numbers : pieces) {
      for (double number : numbers) {
        if (Double.isFinite(number)) {
          min = Math.min(min, number);
          max = Math.max(max, number);
        }
      }
    }
    return new Answer.Profile(
        column.name(),
        min > max ? List.of() : Bins.over(column.type(), min, max).bars(pieces),
        countIfFew(pieces),
        column.type() == ColumnType.INTEGER && isSerial(pieces, table.rowCount(), min, max));
  }

  private static Optional<Integer> countIfFew(List<double[]> pieces) {
    double[] seen = new double[FEW_NUMBERS];
    int count = 0;
    for (double[] numbers : pieces) {
      for (double number : numbers) {
        int place = 0;
        while (place < count && seen[place] != number) {
          place++;
        }
        if (place == count && !Double.isNaN(number)) {
          if (count == FEW_NUMBERS) {
            return Optional.empty();
          }
          seen[count++] = number;
        }
      }
    }
    return Optional.of(count);
  }

  /** Row numbers are all different and fill their range, even after some rows were removed. */
  private static boolean isSerial(List<double[]> pieces, long rows, double min, double max) {
    if (rows <= FEW_NUMBERS || max - min >= Math.min(2.0 * rows, Integer.MAX_VALUE)) {
      return false;
    }
    BitSet seen = new BitSet();
    for (double[] numbers : pieces) {
      for (double number : numbers) {
        if (Double.isNaN(number) || seen.get((int) (number - min))) {
          return false;
        }
        seen.set((int) (number - min));
      }
    }
    return true;
  }

  /**
   * Equal ranges. Those of whole numbers have a whole width, so that none is emptier by accident.
   */
  private record Bins(ColumnType type, double min, double max, double width, int count) {
    static Bins over(ColumnType type, double min, double max) {
      if (type == ColumnType.NUMBER) {
        return min == max
            ? new Bins(type, min, max, 1, 1)
            : new Bins(type, min, max, max / RANGES - min / RANGES, RANGES);
      }
      double width = Math.ceil((max - min + 1) / RANGES);
      return new Bins(type, min, max, width, (int) Math.ceil((max - min + 1) / width));
    }

    List<Answer.Bar> bars(List<double[]> pieces) {
      long[] counts = new long[count];
      for (double[] numbers : pieces) {
        for (double number : numbers) {
          if (Double.isFinite(number)) {
            counts[Math.min(count - 1, (int) ((number - min) / width))]++;
          }
        }
      }
      double gap = type == ColumnType.NUMBER ? 0 : 1;
      return IntStream.range(0, count)
          .mapToObj(
              bin ->
                  new Answer.Bar(
                      edge(min + bin * width), edge(min + (bin + 1) * width - gap), counts[bin]))
          .toList();
    }

    private String edge(double position) {
      double value = Math.min(position, max);
      return type == ColumnType.NUMBER
          ? Spelling.of(BigDecimal.valueOf(value).round(EDGE_DIGITS).doubleValue())
          : Objects.toString(new Longs(type, new long[] {(long) value}).text(0), "");
    }
  }
}
