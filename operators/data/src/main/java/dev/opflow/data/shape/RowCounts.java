package dev.opflow.data.shape;

import static java.util.function.Predicate.not;

import dev.opflow.api.Context;
import dev.opflow.api.Feedback;
import dev.opflow.api.Port;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Metrics;
import dev.opflow.api.view.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Accounts for the rows that went into an operator and came out, part by part. */
public final class RowCounts {
  private static final String ALL = "all";

  private RowCounts() {}

  /** Gives the operator's output, with a view and a report of the rows before and after. */
  public static void output(Table before, Table after, Context context) {
    context.output(Port.TABLE, after);
    Map<String, Long> rowsIn = byPart(before);
    Map<String, Long> rowsOut = byPart(after);
    List<String> parts = List.copyOf(rowsIn.keySet());
    context.show(
        new Metrics(
            "Rows before and after",
            parts,
            List.of(metric("Rows in", parts, rowsIn), metric("Rows out", parts, rowsOut))));
    context.report(new Report(before.rowCount(), after.rowCount()));
    noticeEmptied(
        before, after, parts.stream().filter(not(rowsOut::containsKey)).toList(), context);
  }

  private record Report(long rowsIn, long rowsOut) {}

  private static void noticeEmptied(
      Table before, Table after, List<String> emptiedParts, Feedback feedback) {
    if (after.rowCount() == 0 && before.rowCount() > 0) {
      feedback.notice(
          "No row is left of the %s.".formatted(Wording.count(before.rowCount(), "row")));
    } else if (after.isSplit() && before.isSplit()) {
      emptiedParts.forEach(part -> feedback.notice("No %s row is left.".formatted(part)));
    }
  }

  private static Map<String, Long> byPart(Table table) {
    Optional<Column> part = table.schema().find(Role.PART);
    if (part.isEmpty()) {
      return Map.of(ALL, table.rowCount());
    }
    Map<String, Long> counts = table.counts(part.get().reference());
    Map<String, Long> ordered = new LinkedHashMap<>();
    Stream.of(Part.values())
        .map(Part::toString)
        .filter(counts::containsKey)
        .forEach(name -> ordered.put(name, counts.get(name)));
    return ordered;
  }

  private static Metrics.Metric metric(String name, List<String> parts, Map<String, Long> counts) {
    long total = counts.values().stream().mapToLong(Long::longValue).sum();
    return new Metrics.Metric(
        name,
        parts.stream()
            .mapToDouble(part -> part.equals(ALL) ? total : counts.getOrDefault(part, 0L))
            .toArray());
  }
}
