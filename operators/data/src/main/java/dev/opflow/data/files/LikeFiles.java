package dev.opflow.data.files;

import static java.util.Objects.requireNonNull;

import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.json.JsonFile;
import dev.opflow.data.files.text.DelimitedFile;
import dev.opflow.data.files.text.TextFile;
import dev.opflow.data.files.workbook.Workbook;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of one file after another. Columns match by name, in any order. */
final class LikeFiles implements Source {
  private final List<Visit> visits;
  private final ReadOptions options;
  private final Map<Visit, Source> sources = new HashMap<>();

  LikeFiles(List<Visit> visits, ReadOptions options) {
    this.visits = visits;
    this.options = options;
  }

  /** The refusal of a file whose columns are not those of the first. */
  static void checkSameColumns(
      Visit first, List<String> expected, Visit other, List<String> found) {
    Set<String> lacking = new LinkedHashSet<>(expected);
    Set<String> extra = new LinkedHashSet<>(found);
    found.forEach(lacking::remove);
    expected.forEach(extra::remove);
    if (!lacking.isEmpty() || !extra.isEmpty()) {
      throw other.problem(
          "has other columns than \"%s\": it %s. Narrow the pattern, or read the two apart and combine them."
              .formatted(
                  first.name(),
                  lacking.isEmpty()
                      ? "adds " + Inferences.quote(extra)
                      : "lacks " + Inferences.quote(lacking)));
    }
  }

  @Override
  public Cursor<Block> open() {
    return new Chain();
  }

  private Format formatOf(Visit visit) throws IOException {
    return options.format().isPresent() ? options.format().get() : Format.of(visit);
  }

  private Source sourceOf(Visit visit) throws IOException {
    Source source = sources.get(visit);
    if (source == null) {
      source =
          switch (formatOf(visit)) {
            case DELIMITED ->
                new DelimitedFile(
                    visit,
                    new TextFile(visit, options.encoding()),
                    options.delimited(),
                    options.layout());
            case EXCEL -> new Workbook(visit, options.workbook(), options.layout());
            case PARQUET ->
                throw visit.problem(
                    "is Parquet, and the files before it are not. Narrow the pattern.");
            case JSON ->
                new JsonFile(visit, new TextFile(visit, options.encoding()), options.records());
          };
      sources.put(visit, source);
    }
    return source;
  }

  private final class Chain implements Cursor<Block> {
    private int file = -1;
    private Cursor<Block> blocks = Cursor.over(List.of());
    private List<String> firstNames = List.of();

    @Override
    public @Nullable Block next() {
      try {
        Block block = blocks.next();
        return block != null || file + 1 == visits.size() ? block : startNextFile();
      } catch (IOException failure) {
        throw visits.get(file).unreadable(failure);
      }
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }

    private Block startNextFile() throws IOException {
      blocks.close();
      Visit visit = visits.get(++file);
      blocks = sourceOf(visit).open();
      Block block = requireNonNull(blocks.next());
      List<String> named =
          block.names().stream().filter(name -> !block.unnamed().contains(name)).toList();
      List<String> names = named.isEmpty() ? block.names() : named;
      if (file == 0) {
        firstNames = names;
      } else if (formatOf(visit) != Format.JSON) {
        // A JSON record may leave out any key.
        checkSameColumns(visits.getFirst(), firstNames, visit, names);
      }
      return block;
    }
  }
}
