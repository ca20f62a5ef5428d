package dev.opflow.data.files.types;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Runs;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.SpreadRows;
import dev.opflow.data.shape.Cells;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Types a table whose parts are read by the tasks of a cluster. Each task converts its part by the
 * narrowest readings that fit, and keeps the rows. The driver merges the evidence as that of
 * blocks, and has a part read again if a reading that it used has fallen elsewhere.
 */
public final class SpreadTyping {
  /** More than any part has, so that positions rise through the table. */
  private static final long ROWS_OF_A_PART = 1L << 40;

  private final Inquiry inquiry;
  private final Workers workers;
  private final Inferences inferences;
  private Spread<Typed> parts;

  /** Some consecutive rows of a table, which any machine can read. */
  public interface Part {
    /** The rows, of which reading says what it has to say. */
    Source source(Workers workers, Inferences inferences);

    /** Refuses files that are not as the driver saw them. */
    void requireUnchanged();
  }

  /** What the driver hears of a part. A problem waits its turn, behind the evidence before it. */
  private record Report(
      List<Evidence> columns, Inferences inferences, Optional<ProblemException> problem) {
    void requireSound() {
      if (problem.isPresent()) {
        throw problem.get();
      }
    }
  }

  private record Typed(Part part, List<Batch> rows, Report report) {}

  /** A task's work, with what the driver knew when it was sent. */
  private record Typist(TypeOptions options, List<Evidence> known, Workers workers) {
    Typed type(int index, Part part) {
      part.requireUnchanged();
      Inquiry inquiry = new Inquiry(options, known);
      Inferences inferences = new Inferences();
      TypedTable table =
          new TypedTable(
              part.source(workers, inferences), index * ROWS_OF_A_PART, inquiry, workers, true);
      List<Batch> rows = List.of();
      Optional<ProblemException> problem = Optional.empty();
      try {
        table.examineAll();
        List<String> present =
            inquiry.kept().stream().filter(Evidence::hasBlocks).map(Evidence::name).toList();
        rows =
            Runs.fullBatches(table.batches().stream().map(batch -> batch.select(present)).toList());
      } catch (ProblemException found) {
        problem = Optional.of(found);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      part.requireUnchanged();
      List<Evidence> columns =
          inquiry.columns().stream().filter(Evidence::hasBlocks).map(Evidence::condensed).toList();
      return new Typed(part, rows, new Report(columns, inferences, problem));
    }
  }

  private SpreadTyping(
      Inquiry inquiry, Spread<Typed> parts, Workers workers, Inferences inferences) {
    this.inquiry = inquiry;
    this.parts = parts;
    this.workers = workers;
    this.inferences = inferences;
  }

  /**
   * The rows of these parts, typed as {@link TypedTable} would type them all.
   *
   * @param first the first block that one machine would read
   */
  public static SpreadRows load(
      Block first,
      Spread<Part> parts,
      TypeOptions options,
      Workers workers,
      Inferences inferences,
      DoubleConsumer progress)
      throws IOException {
    Inquiry ofFirst = new Inquiry(options, List.of());
    new TypedTable(() -> Cursor.over(List.of(first)), 0, ofFirst, workers, false).examineAll();
    Inquiry inquiry = new Inquiry(options, ofFirst.columns());
    Spread<Typed> typed = parts.map(typist(inquiry, workers)::type, progress);
    return new SpreadTyping(inquiry, typed, workers, inferences).decide(first);
  }

  private static Typist typist(Inquiry inquiry, Workers workers) {
    return new Typist(
        inquiry.options(), inquiry.columns().stream().map(Evidence::afresh).toList(), workers);
  }

  private SpreadRows decide(Block first) throws IOException {
    hear(IntStream.range(0, parts.size()).boxed().toList());
    refresh();
    Optional<ProblemException> question = inquiry.conclude(first, this::refresh, inferences);
    if (question.isPresent()) {
      throw question.get();
    }
    Schema schema = inquiry.schema();
    List<Column> columns = schema.columns();
    return new SpreadRows(schema, parts.map((_, typed) -> rowsOf(typed, columns)));
  }

  private void refresh() {
    while (!inquiry.staleBlocks().isEmpty()) {
      BitSet stale = inquiry.staleBlocks();
      Typist typist = typist(inquiry, workers);
      parts =
          parts.map((index, typed) -> stale.get(index) ? typist.type(index, typed.part()) : typed);
      hear(stale.stream().boxed().toList());
    }
  }

  private void hear(List<Integer> indexes) {
    Iterator<Integer> order = indexes.iterator();
    parts.gather(indexes, (_, typed) -> typed.report(), report -> hear(order.next(), report));
  }

  private void hear(int index, Report report) {
    for (Evidence column : report.columns()) {
      inquiry.on(column.name(), column::afresh).add(index, column);
    }
    inquiry.requireReadings();
    report.requireSound();
    inferences.addAll(report.inferences());
  }

  /** A task that is run again may meet a problem, such as a failing disk, that it had not. */
  private static List<Batch> rowsOf(Typed typed, List<Column> columns) {
    typed.report().requireSound();
    return typed.rows().stream().map(rows -> inColumns(rows, columns)).toList();
  }

  private static Batch inColumns(Batch rows, List<Column> columns) {
    Set<String> present = new HashSet<>(rows.names());
    Map<String, HeldValues> cells = new LinkedHashMap<>();
    for (Column column : columns) {
      cells.put(
          column.name(),
          present.contains(column.name())
              ? rows.held(column.name())
              : HeldValues.of(Cells.missing(column.type(), rows.rowCount())));
    }
    return Batch.holding(rows.rowCount(), cells);
  }
}
