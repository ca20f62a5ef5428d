package dev.opflow.data.files;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.PartSizes;
import dev.opflow.data.files.cells.SharedFile;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.SpreadRows;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.parquet.ParquetColumns;
import dev.opflow.data.files.parquet.ParquetFiles;
import dev.opflow.data.files.parquet.Retyped;
import dev.opflow.data.files.parquet.SpreadParquet;
import dev.opflow.data.files.types.TypedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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

  /**
   * Has the tasks of a cluster read the rows, and keep them. There are none if the driver had
   * better {@link #load} them: the files are small, cannot be cut, or are not seen by the workers.
   */
  Optional<SpreadRows> spread(Cluster cluster, PartSizes sizes, DoubleConsumer progress)
      throws IOException {
    List<Visit> visits = visits(false, progress);
    Format format = format();
    List<SharedFile> shared = workers.map(visits, SharedFile::of);
    if (shared.stream().mapToLong(SharedFile::size).sum() <= sizes.driverBytes()) {
      return Optional.empty();
    }
    try {
      Optional<SpreadRows> rows =
          format == Format.PARQUET
              ? new SpreadParquet(shared, likeColumns(visits), cluster, workers)
                  .read(options.typing(), sizes, inferences, progress)
              : new SpreadFiles(shared, options, cluster, workers)
                  .read(sizes, inferences, progress);
      rows.ifPresent(found -> concludeTypes(found.schema()));
      return rows;
    } catch (ProblemException problem) {
      SharedFile missed =
          shared.stream()
              .filter(file -> file.wasMissed(problem))
              .findFirst()
              .orElseThrow(() -> problem);
      inferences.notice(
          "A worker does not see the file \"%s\" as the driver does, so the driver read the rows and sent them. It is faster if all machines have the file at the same path."
              .formatted(missed.file().getFileName()));
      return Optional.empty();
    }
  }

  Preview preview() throws IOException {
    List<Visit> visits = visits(true, _ -> {});
    Format format = format();
    Preview preview =
        format == Format.PARQUET
            ? Preview.of(retyped(parquet(visits).first(Preview.ROWS), visits))
            : Preview.of(new LikeFiles(visits, options), format, options.typing(), inferences);
    concludeTypes(preview.schema());
    return preview;
  }

  private Content read(DoubleConsumer progress, boolean intoMemory) throws IOException {
    workers.checkCancelled();
    List<Visit> visits = visits(false, progress);
    Content content =
        format() == Format.PARQUET
            ? retyped(parquet(visits), visits)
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

  private Content retyped(ParquetFiles stored, List<Visit> visits) throws IOException {
    return Retyped.of(stored, options.typing(), visits.getFirst());
  }

  private static ParquetFiles parquet(List<Visit> visits) {
    return new ParquetFiles(visits, likeColumns(visits));
  }

  private static ParquetColumns likeColumns(List<Visit> visits) {
    Visit first = visits.getFirst();
    if (visits.size() > 1 && !first.isPreview()) {
      LikeFiles.Heading heading = new LikeFiles.Heading(first.name(), ParquetColumns.names(first));
      visits.forEach(
          other -> LikeFiles.checkSameColumns(heading, other, ParquetColumns.names(other)));
    }
    return ParquetColumns.of(visits);
  }

  /** The format of the first file. */
  Format format() {
    Visit first = visits(true, _ -> {}).getFirst();
    try {
      Format format = options.formatOf(first);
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
