package dev.opflow.data.files;

import static java.util.Objects.requireNonNull;

import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.json.JsonFile;
import dev.opflow.data.files.text.DelimitedFile;
import dev.opflow.data.files.text.Stretch;
import dev.opflow.data.files.text.TextFile;
import dev.opflow.data.files.workbook.Workbook;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of one file after another. Columns match by name, in any order. */
final class LikeFiles implements Source {
  private final List<Entry> entries;
  private final ReadOptions options;
  private final Optional<Heading> expected;
  private final IdentityHashMap<Entry, Source> sources = new IdentityHashMap<>();

  /** A file, or one stretch of it. */
  record Entry(Visit visit, Optional<Stretch> stretch) {}

  /** The names of a file and its columns. */
  record Heading(String file, List<String> columns) {
    /** The heading of a file that starts with that block. Made-up names count only if all are. */
    static Heading of(Visit visit, Block block) {
      List<String> named =
          block.names().stream().filter(name -> !block.unnamed().contains(name)).toList();
      return new Heading(visit.name(), named.isEmpty() ? block.names() : named);
    }
  }

  /** Whole files, which must have the columns of the first. */
  LikeFiles(List<Visit> visits, ReadOptions options) {
    this(
        visits.stream().map(visit -> new Entry(visit, Optional.empty())).toList(),
        options,
        Optional.empty());
  }

  /** Files or stretches, which must have the expected columns, or else those of the first. */
  LikeFiles(List<Entry> entries, ReadOptions options, Optional<Heading> expected) {
    this.entries = entries;
    this.options = options;
    this.expected = expected;
  }

  /** The refusal of a file whose columns are not those of the first. */
  static void checkSameColumns(Heading first, Visit other, List<String> found) {
    List<String> expected = first.columns();
    Set<String> lacking = new LinkedHashSet<>(expected);
    Set<String> extra = new LinkedHashSet<>(found);
    found.forEach(lacking::remove);
    expected.forEach(extra::remove);
    if (!lacking.isEmpty() || !extra.isEmpty()) {
      throw other.problem(
          "has other columns than \"%s\": it %s. Narrow the pattern, or read the two apart and combine them."
              .formatted(
                  first.file(),
                  lacking.isEmpty()
                      ? "adds " + Inferences.quote(extra)
                      : "lacks " + Inferences.quote(lacking)));
    }
  }

  @Override
  public Cursor<Block> open() {
    return new Chain();
  }

  private Source sourceOf(Entry entry) throws IOException {
    Source source = sources.get(entry);
    if (source == null) {
      source =
          entry.stretch().isPresent()
              ? part(entry.visit(), entry.stretch().get())
              : whole(entry.visit());
      sources.put(entry, source);
    }
    return source;
  }

  private Source whole(Visit visit) throws IOException {
    return switch (options.formatOf(visit)) {
      case DELIMITED -> delimited(visit, options.encoding());
      case EXCEL -> new Workbook(visit, options.workbook(), options.layout());
      case PARQUET ->
          throw visit.problem("is Parquet, and the files before it are not. Narrow the pattern.");
      case JSON -> new JsonFile(visit, text(visit, options.encoding()), options.records());
    };
  }

  private Source part(Visit visit, Stretch stretch) throws IOException {
    DelimitedFile file = delimited(visit, Optional.of(stretch.encoding()));
    return () -> file.open(stretch);
  }

  private DelimitedFile delimited(Visit visit, Optional<String> encoding) throws IOException {
    return new DelimitedFile(visit, text(visit, encoding), options.delimited(), options.layout());
  }

  private TextFile text(Visit visit, Optional<String> encoding) throws IOException {
    TextFile text = new TextFile(visit, encoding);
    if (options.encoding().isEmpty()) {
      text.noticeGuess();
    }
    return text;
  }

  private final class Chain implements Cursor<Block> {
    private int file = -1;
    private Cursor<Block> blocks = Cursor.over(List.of());
    private Optional<Heading> first = expected;

    @Override
    public @Nullable Block next() {
      try {
        Block block = blocks.next();
        return block != null || file + 1 == entries.size() ? block : startNextFile();
      } catch (IOException failure) {
        throw entries.get(file).visit().unreadable(failure);
      }
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }

    private Block startNextFile() throws IOException {
      blocks.close();
      Visit visit = entries.get(++file).visit();
      blocks = sourceOf(entries.get(file)).open();
      Block block = requireNonNull(blocks.next());
      Heading heading = Heading.of(visit, block);
      if (first.isEmpty()) {
        first = Optional.of(heading);
      } else if (options.formatOf(visit) != Format.JSON) {
        // A JSON record may leave out any key.
        checkSameColumns(first.get(), visit, heading.columns());
      }
      return block;
    }
  }
}
