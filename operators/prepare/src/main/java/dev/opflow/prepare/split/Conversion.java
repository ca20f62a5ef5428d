package dev.opflow.prepare.split;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Intake;
import dev.opflow.api.table.KnownTexts;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Gives the rows of one part's table the columns and types that all parts share.
 *
 * @param intake knows how the training table spells the texts that this one has in another type
 */
record Conversion(Part part, Schema own, Schema shared, Intake intake) {
  static Table of(Table table, Part part, Schema shared, Table training) {
    Map<String, KnownTexts> known = new HashMap<>();
    for (Column column : training.schema().columns()) {
      if (column.type() == ColumnType.TEXT
          && table
              .schema()
              .find(column.name())
              .filter(own -> own.type() != ColumnType.TEXT)
              .isPresent()) {
        Set<String> texts = new LinkedHashSet<>(training.counts(column.reference()).keySet());
        known.put(column.name(), new KnownTexts(texts, true));
      }
    }
    Conversion conversion = new Conversion(part, table.schema(), shared, new Intake(known));
    return table.transform(shared, conversion::apply);
  }

  private Batch apply(Batch rows) {
    int[] nowhere = new int[rows.rowCount()];
    Arrays.fill(nowhere, -1);
    Map<String, Values> cells = new LinkedHashMap<>();
    for (Column column : shared.columns()) {
      boolean isEmpty =
          !own.has(column.name()) || rows.missingCount(column.name()) == rows.rowCount();
      cells.put(
          column.name(),
          isEmpty
              ? Values.empty(column.type()).take(nowhere)
              : convert(rows.values(column.name()), column));
    }
    return Batch.of(rows.rowCount(), cells);
  }

  private Values convert(Values values, Column column) {
    if (values.type() == column.type()) {
      return values;
    } else if (column.type() == ColumnType.TEXT) {
      return intake.read(values, column);
    } else if (values.type() == ColumnType.INTEGER && column.type() == ColumnType.NUMBER) {
      return new Numbers(values.numbers());
    } else if (values.type() == ColumnType.DATE && column.type() == ColumnType.TIMESTAMP) {
      return midnights(((Longs) values).longs());
    }
    return parse(Texts.from(values).renumbered(), column); // Texts that no row has may be anything.
  }

  private static Longs midnights(long[] days) {
    return new Longs(
        ColumnType.TIMESTAMP,
        LongStream.of(days)
            .map(day -> day == Longs.MISSING ? day : day * Longs.MICROS_PER_DAY)
            .toArray());
  }

  private Values parse(Texts texts, Column column) {
    try {
      return Values.parse(column.type(), List.of(texts.dictionary())).take(texts.codes());
    } catch (ProblemException problem) {
      throw new ProblemException(
          "In the column \"%s\" of the %s table, %s Give the column the same type in both readers."
              .formatted(column.name(), part, problem.getMessage()));
    }
  }
}
