package dev.opflow.data.files;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.files.types.TypeOptions;
import dev.opflow.data.python.PythonTypes;
import dev.opflow.data.python.Spellings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Reads a file with pandas as Opflow has read it, with all that was inferred spelled out. */
public final class PythonReader {
  private final ReadFile.Settings settings;
  private final PythonNode node;
  private final Table table;
  private final List<Path> files;

  private PythonReader(ReadFile.Settings settings, PythonNode node) {
    this.settings = settings;
    this.node = node;
    table = node.outputRows().orElseThrow();
    files = node.resources().find(settings.path());
  }

  /** Writes the node's code. */
  public static void write(ReadFile.Settings settings, PythonNode node) {
    try {
      new PythonReader(settings, node).write();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void write() throws IOException {
    RawFiles raw = RawFiles.read(files, settings.options(), table.schema());
    if (raw.format() == Format.PARQUET) {
      writeParquet();
      return;
    }
    Map<Column, Spellings> columns = new LinkedHashMap<>();
    Batch values = table.whole();
    for (Column column : table.schema().columns()) {
      columns.put(
          column,
          new Spellings(column.reference(), raw.texts(column), values.values(column.name())));
    }
    Set<String> markers = sharedMarkers(columns.values());
    char mark = raw.format() == Format.DELIMITED && hasDecimalCommas(columns.values()) ? ',' : '.';
    Map<Column, Spellings> asText = new LinkedHashMap<>(columns);
    asText
        .values()
        .removeIf(column -> column.arePlainNumbers(mark) && markers.containsAll(column.markers()));
    // Nothing is written until every column is known to be readable.
    asText.values().forEach(spellings -> conversion(spellings, markers, Code.of("rows")));

    Call read =
        new PythonFormats(raw, settings.options(), node)
            .reading(
                path(),
                new PythonFormats.Cells(List.copyOf(asText.keySet()), markers, mark),
                table.rowCount());
    Code variable = assign(read);
    if (raw.format() != Format.JSON && !hasEmptyRow(values)) {
      node.code("%s = %s.dropna(how=\"all\", ignore_index=True)", variable, variable);
    }
    asText.forEach(
        (column, spellings) -> {
          Code cells = Code.of("%s[%s]", variable, column);
          Code converted = conversion(spellings, markers, cells);
          if (!converted.equals(cells)) {
            node.code("%s = %s", cells, converted);
          }
        });
    warnOfPaddedCodes(raw.format(), columns);
  }

  private void writeParquet() {
    TypeOptions typing = settings.options().typing();
    if (!typing.types().isEmpty() || !typing.missing().isEmpty()) {
      throw new NotInPythonException(
          "The script cannot apply \"types\" or \"missing\" to a Parquet file.");
    }
    node.requires("pyarrow");
    assign(Call.of("read_parquet", path()));
  }

  private Code assign(Call read) {
    Code variable = node.output(isPattern() ? "files" : name());
    if (isPattern()) {
      node.code(
          "%s = pd.concat([%s for path in sorted(glob(%s, root_dir=FOLDER, recursive=True))], ignore_index=True)",
          variable, read, settings.path().path());
    } else {
      node.code("%s = %s", variable, read);
    }
    return variable;
  }

  private Code path() {
    return Code.of("FOLDER / %s", isPattern() ? Code.of("path") : settings.path().path());
  }

  private boolean isPattern() {
    return files.size() > 1
        || !settings.path().path().endsWith(String.valueOf(files.getFirst().getFileName()));
  }

  private String name() {
    return String.valueOf(files.getFirst().getFileName()).replaceFirst("\\..*", "");
  }

  /** The texts that are missing somewhere, and a value nowhere. */
  private Set<String> sharedMarkers(Collection<Spellings> columns) {
    Set<String> markers = new TreeSet<>(List.of(""));
    markers.addAll(settings.options().typing().missing());
    columns.forEach(column -> markers.addAll(column.markers()));
    markers.removeIf(
        marker -> columns.stream().anyMatch(column -> column.texts().contains(marker)));
    return markers;
  }

  private static boolean hasDecimalCommas(Collection<Spellings> columns) {
    return columns.stream()
        .anyMatch(column -> column.arePlainNumbers(',') && !column.arePlainNumbers('.'));
  }

  private static Code conversion(Spellings spellings, Set<String> shared, Code cells) {
    List<String> own =
        spellings.markers().stream().filter(marker -> !shared.contains(marker)).toList();
    return spellings.conversion(
        own.isEmpty() ? cells : Code.of("%s.replace(%s, np.nan)", cells, own), false);
  }

  /** A row of markers is kept, whereas one of empty cells is skipped. */
  private static boolean hasEmptyRow(Batch rows) {
    List<Values> columns = rows.names().stream().map(rows::values).toList();
    return IntStream.range(0, rows.rowCount())
        .anyMatch(row -> columns.stream().allMatch(column -> column.isMissing(row)));
  }

  private void warnOfPaddedCodes(Format format, Map<Column, Spellings> columns) {
    List<String> padded =
        PythonTypes.of(ColumnType.TEXT, table.schema().columns()).stream()
            .filter(
                column ->
                    requireNonNull(columns.get(column)).texts().stream()
                        .anyMatch(text -> text.matches("0\\d+")))
            .map(Column::name)
            .toList();
    if (format == Format.EXCEL && !padded.isEmpty()) {
      node.differs(
          "If the leading zeros in %s come from a number format, pandas loses them."
              .formatted(Wording.some(padded)));
    }
  }
}
