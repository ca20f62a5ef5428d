package dev.opflow.data.files;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.RowScorer;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.MissingMarks;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/**
 * Reads files, adds a model's predictions and writes the result, as read-file, predict and
 * write-file would in a flow, but with only a few blocks of rows in memory at a time.
 */
public final class FileScoring {
  /** Of the whole time, about what settling the types takes. */
  private static final double SURVEY_SHARE = 0.2;

  private final Model model;
  private final List<Path> files;
  private final Workers workers;
  private final boolean isTyped;
  private final ReadOptions options;

  /**
   * What scoring came to.
   *
   * @param notices on how the files were read, and on unseen categories
   * @param unseen for each column, the first categories that training never saw, with their number
   *     of rows
   */
  public record Scored(long rows, List<String> notices, Map<String, Map<String, Long>> unseen) {}

  /** The files' rows, and what reading them has to say. */
  private record Survey(Content content, List<String> notices) {}

  /**
   * Looks at the start of the files while the model loads, which takes about as long.
   *
   * @throws ProblemException if they lack a column that the model needs
   */
  public FileScoring(
      Supplier<Model> loader, List<Path> files, ReadOptions stated, Workers workers) {
    this.files = files;
    this.workers = workers;
    TableFiles start = new TableFiles(files, stated, workers);
    List<Supplier<?>> tasks = List.of(loader, () -> columnsOf(start));
    List<?> results = workers.map(tasks, Supplier::get);
    this.model = (Model) results.getFirst();
    Schema schema = (Schema) results.getLast();
    var _ = new Replay(schema, model.signature().features());
    // Parquet brings its own types, and stating others would hold their columns in memory.
    this.isTyped = start.format() == Format.PARQUET;
    this.options = withModelsTypes(stated, schema);
  }

  /**
   * Scores every row into a file, in the format that its name asks for.
   *
   * @param target where the rows go, which may be a temporary file of another name
   * @param progress hears the fraction that is done, where the format tells it
   */
  public Scored writeTo(String name, Path target, WriteOptions stated, DoubleConsumer progress)
      throws IOException {
    AtomicBoolean isScoring = new AtomicBoolean();
    Survey survey =
        survey(
            read ->
                progress.accept(
                    isScoring.get()
                        ? SURVEY_SHARE + (1 - SURVEY_SHARE) * read
                        : SURVEY_SHARE * read));
    isScoring.set(true);
    try {
      return score(survey, name, target, stated);
    } catch (ScoringPass.MarkNeeded _) {
      return score(survey, name, target, stated.withByteOrderMark(true));
    }
  }

  private Scored score(Survey survey, String name, Path target, WriteOptions how)
      throws IOException {
    RowScorer scorer = new RowScorer(model, survey.content().schema());
    boolean mustBePlain = Ending.of(name).omitsMark(scorer.schema(), how);
    try (TableWriter writer = Ending.open(name, target, scorer.schema(), how, workers)) {
      ScoringPass pass = new ScoringPass(scorer, writer, mustBePlain, workers);
      pass.run(survey.content());
      List<String> notices = new ArrayList<>(survey.notices());
      notices.addAll(pass.unseen().notices(model));
      return new Scored(pass.rows(), notices, pass.unseen().named());
    }
  }

  private static Schema columnsOf(TableFiles start) {
    try {
      return start.preview().schema();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A late cell may show that a column is not as its start looked. Then the model's type holds. */
  private Survey survey(DoubleConsumer progress) throws IOException {
    for (ReadOptions tried = options; ; ) {
      TableFiles reader = new TableFiles(files, tried, workers);
      Content content = stream(reader, progress);
      ReadOptions corrected = withModelsTypes(tried, content.schema());
      if (corrected.typing().types().size() == tried.typing().types().size()) {
        return new Survey(content, reader.inferences().messages());
      }
      tried = corrected;
    }
  }

  private static Content stream(TableFiles reader, DoubleConsumer progress) throws IOException {
    try {
      return reader.stream(progress);
    } catch (ProblemException problem) {
      // The model cannot take text where it learned from numbers or dates.
      String message = problem.getMessage().replace("Set its type to text, or", "Correct it, or");
      throw message.equals(problem.getMessage())
          ? problem
          : new ProblemException("missing", message);
    }
  }

  /** The options, stating the model's type for each column that would be read as another kind. */
  private ReadOptions withModelsTypes(ReadOptions stated, Schema found) {
    if (isTyped) {
      return stated;
    }
    Map<ColumnName, ColumnType> types = new LinkedHashMap<>(stated.typing().types());
    for (Column known : model.requiredColumns()) {
      Optional<Column> read = found.findInAnyCase(known.name());
      if (known.type() == ColumnType.TEXT
          || read.filter(column -> misreads(column, known)).isPresent()) {
        // A model that saw only whole numbers also takes fractions.
        types.putIfAbsent(
            read.orElse(known).reference(),
            known.type().isNumeric() ? ColumnType.NUMBER : known.type());
      }
    }
    return stated.with(types);
  }

  /**
   * Text may be due to a word that stood for a missing value in training, which the model reads.
   */
  private static boolean misreads(Column found, Column known) {
    if (found.type() == ColumnType.TEXT && MissingMarks.of(known).hasWordsFor(known.type())) {
      return false;
    }
    return found.type() == ColumnType.TEXT || found.type().isNumeric() != known.type().isNumeric();
  }
}
