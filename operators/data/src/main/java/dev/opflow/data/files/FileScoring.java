package dev.opflow.data.files;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.RowScorer;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.MissingMarks;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.View;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Inferences;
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
  /** What one thread scores at once: enough for a forest to be quick, and a few megabytes. */
  private static final int CELLS_AT_ONCE = 400_000;

  /** Blocks of long texts have few cells, so they are counted too. */
  private static final int BLOCKS_AT_ONCE = 8;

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
    this.isTyped = "parquet".equals(start.inferences().inferred().get("format"));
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
      return new Pass(survey, name, target, stated).run();
    } catch (MarkNeeded _) {
      WriteOptions marked =
          new WriteOptions(stated.formulaGuards(), Optional.of(true), stated.sheet());
      return new Pass(survey, name, target, marked).run();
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
        return new Survey(content, notices(reader.inferences()));
      }
      tried = corrected;
    }
  }

  private static List<String> notices(Inferences inferences) {
    List<String> notices = new ArrayList<>();
    inferences.tell(
        new Feedback() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }

          @Override
          public void notice(String message, Suggestion suggestion) {
            notices.add(message);
          }

          @Override
          public void show(View view) {}
        });
    return notices;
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

  /** Some text shows that the file should have begun with a byte-order mark. */
  private static final class MarkNeeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** One walk through the rows. */
  private final class Pass {
    private final Survey survey;
    private final RowScorer scorer;
    private final TableWriter writer;
    private final boolean watchesText;
    private final UnseenValues unseen = new UnseenValues();
    private final List<Batch> waiting = new ArrayList<>();
    private long waitingCells;
    private long rows;

    private record Piece(Batch scored, Map<String, Map<String, Long>> unseen) {}

    Pass(Survey survey, String name, Path target, WriteOptions options) throws IOException {
      this.survey = survey;
      scorer = new RowScorer(model, survey.content().schema());
      watchesText =
          options.byteOrderMark().isEmpty()
              && List.of(Ending.CSV, Ending.TSV).contains(Ending.of(name))
              && scorer.schema().names().stream().allMatch(Ending::isPlain);
      writer = Ending.open(name, target, scorer.schema(), options, workers);
    }

    Scored run() throws IOException {
      try (writer) {
        survey.content().forEach(this::take);
        writeWaiting();
        writer.finish();
      }
      List<String> notices = new ArrayList<>(survey.notices());
      notices.addAll(unseen.notices(model));
      return new Scored(rows, notices, unseen.named());
    }

    private void take(Batch block) {
      waiting.add(block);
      waitingCells += (long) block.rowCount() * scorer.schema().columns().size();
      if (waitingCells >= (long) CELLS_AT_ONCE * workers.threads()
          || waiting.size() >= BLOCKS_AT_ONCE * workers.threads()) {
        try {
          writeWaiting();
        } catch (IOException failure) {
          throw new UncheckedIOException(failure);
        }
      }
    }

    /** Shares the rows out evenly. With many classes, that takes several rounds. */
    private void writeWaiting() throws IOException {
      if (waitingCells == 0) {
        return;
      }
      Batch all = Batch.concat(List.copyOf(waiting));
      int threads = workers.threads();
      long rounds = Math.max(1, waitingCells / ((long) CELLS_AT_ONCE * threads));
      int roundRows = (int) Math.ceilDiv(all.rowCount(), rounds);
      for (int start = 0; start < all.rowCount(); start += roundRows) {
        Batch round = all.slice(start, Math.min(all.rowCount(), start + roundRows));
        int cellsEach = Math.ceilDiv(round.rowCount(), threads) * round.names().size();
        List<Piece> pieces =
            workers.map(TableWriter.slices(List.of(round), cellsEach), this::score);
        pieces.forEach(piece -> unseen.add(piece.unseen()));
        writer.write(pieces.stream().map(Piece::scored).toList());
      }
      rows += all.rowCount();
      waiting.clear();
      waitingCells = 0;
    }

    private Piece score(Batch raw) {
      Batch scored = scorer.score(raw, workers);
      if (watchesText && !WriteFile.isPlain(scored)) {
        throw new MarkNeeded();
      }
      return new Piece(scored, scorer.unseen(raw));
    }
  }
}
