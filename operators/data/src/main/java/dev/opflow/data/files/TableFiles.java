package dev.opflow.data.files;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.parquet.ParquetFiles;
import dev.opflow.data.files.parquet.Retyped;
import dev.opflow.data.files.types.TypedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Reads like files as one table: into memory, as a stream, or just their start. */
public final class TableFiles {
  private final List<Path> files;
  private final ReadOptions options;
  private final Workers workers;
  private final Inferences inferences = new Inferences();

  /** Some files, of which there is at least one. Nothing is read yet. */
  public TableFiles(List<Path> files, ReadOptions options, Workers workers) {
    this.files = files;
    this.options = options;
    this.workers = workers;
  }

  /** What reading has inferred so far, and its notices. */
  public Inferences inferences() {
    return inferences;
  }

  /** Reads all rows into memory, and reports the fraction that is done. */
  public Content load(DoubleConsumer progress) throws IOException {
    return read(progress, true);
  }

  /**
   * Decides the types in one walk, and keeps no rows: {@link Content#forEach} walks again, holding
   * only a few blocks at a time.
   */
  public Content stream(DoubleConsumer progress) throws IOException {
    return read(progress, false);
  }

  Preview preview() throws IOException {
    List<Visit> visits = visits(true, _ -> {});
    Format format = format(visits.getFirst());
    Preview preview =
        format == Format.PARQUET
            ? Preview.of(parquet(visits, Preview.ROWS))
            : Preview.of(new LikeFiles(visits, options), format, options.typing(), inferences);
    concludeTypes(preview.schema());
    return preview;
  }

  private Content read(DoubleConsumer progress, boolean intoMemory) throws IOException {
    workers.checkCancelled();
    List<Visit> visits = visits(false, progress);
    Content content =
        format(visits.getFirst()) == Format.PARQUET
            ? parquet(visits, Long.MAX_VALUE)
            : typed(new LikeFiles(visits, options), intoMemory);
    concludeTypes(content.schema());
    return content;
  }

  private Content typed(Source source, boolean intoMemory) throws IOException {
    TypedTable table =
        intoMemory
            ? TypedTable.load(source, options.typing(), workers, inferences)
            : TypedTable.survey(source, options.typing(), workers, inferences);
    if (table.question().isPresent()) {
      throw table.question().get();
    }
    return table;
  }

  private Content parquet(List<Visit> visits, long rowLimit) throws IOException {
    Visit first = visits.getFirst();
    if (visits.size() > 1 && !first.isPreview()) {
      List<String> names = ParquetFiles.names(first);
      visits.forEach(
          other -> LikeFiles.checkSameColumns(first, names, other, ParquetFiles.names(other)));
    }
    return Retyped.of(new ParquetFiles(visits, rowLimit), options.typing(), first);
  }

  private Format format(Visit first) {
    try {
      Format format = options.format().isPresent() ? options.format().get() : Format.of(first);
      inferences.inferred("format", format.name().toLowerCase(Locale.ROOT));
      return format;
    } catch (IOException failure) {
      throw first.unreadable(failure);
    }
  }

  private List<Visit> visits(boolean isPreview, DoubleConsumer progress) {
    return IntStream.range(0, files.size())
        .mapToObj(
            index ->
                new Visit(
                    files.get(index),
                    files.size() == 1 ? "" : String.valueOf(files.get(index).getFileName()),
                    isPreview,
                    workers,
                    inferences,
                    fraction -> progress.accept((index + fraction) / files.size())))
        .toList();
  }

  /** Records the types for the form, and refuses a stated one that has no column. */
  private void concludeTypes(Schema schema) {
    Map<String, String> types = new LinkedHashMap<>();
    schema.columns().forEach(column -> types.put(column.name(), column.type().toString()));
    inferences.inferred("types", types);
    List<String> absent =
        options.typing().types().keySet().stream()
            .map(ColumnName::name)
            .filter(name -> !schema.has(name) && !schema.isPending(name))
            .toList();
    if (!absent.isEmpty()) {
      throw new ProblemException(
          "types",
          "The file has no column %s. Its columns are %s."
              .formatted(Inferences.quote(absent), Inferences.quote(schema.names())));
    }
  }
}
