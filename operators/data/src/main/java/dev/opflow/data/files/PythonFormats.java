package dev.opflow.data.files;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Texts;
import dev.opflow.data.python.PythonTypes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The call of pandas that reads a file of text, a sheet or JSON. */
final class PythonFormats {
  private static final Map<String, String> SEPARATORS =
      Map.of("tab", "\t", "space", "\\s+", "none", "\u001f");

  /** Java's names for the encodings that Python calls otherwise. */
  private static final Map<String, String> ENCODINGS =
      Map.of(
          "utf-16le",
          "utf-16",
          "utf-16be",
          "utf-16",
          "us-ascii",
          "utf-8",
          "windows-31j",
          "cp932",
          "x-windows-949",
          "cp949");

  private final RawFiles raw;
  private final ReadOptions options;
  private final PythonNode node;

  /**
   * How cells are read.
   *
   * @param asText the columns that pandas must not take for numbers
   */
  record Cells(List<Column> asText, Set<String> markers, char decimal) {}

  PythonFormats(RawFiles raw, ReadOptions options, PythonNode node) {
    this.raw = raw;
    this.options = options;
    this.node = node;
  }

  Call reading(Code path, Cells cells, long rowCount) {
    return switch (raw.format()) {
      case DELIMITED -> typed(placed(text(path, cells), rowCount), cells);
      case EXCEL -> typed(placed(sheet(path), raw.number("lastLine", 0) - linesAbove()), cells);
      case JSON, PARQUET ->
          Call.of("read_json", path)
              .with(
                  "keys",
                  options
                      .records()
                      .or(() -> raw.inferred("records"))
                      .map(key -> List.of(key.split("\\.", -1)))
                      .orElse(List.of()),
                  List.of())
              .with("encoding", encoding(), "utf-8")
              .with("texts", cells.asText())
              .with("missing", cells.markers());
    };
  }

  private Call text(Code path, Cells cells) {
    String separator = raw.inferred("separator").orElseThrow();
    boolean isPattern = separator.length() > 1 && !SEPARATORS.containsKey(separator);
    String quotes = raw.inferred("quotes").orElseThrow();
    boolean hasFractions = !PythonTypes.of(ColumnType.NUMBER, raw.schema().columns()).isEmpty();
    return Call.of("pd.read_csv", path)
        .with(
            "sep",
            isPattern
                ? Code.of("re.escape(%s)", separator)
                : SEPARATORS.getOrDefault(separator, separator),
            ",")
        .with("engine", isPattern ? "python" : "c", "c")
        .with("encoding", encoding(), "utf-8")
        .with("quotechar", quotes.equals("single") ? "'" : "\"", "\"")
        .with(
            "escapechar",
            Optional.of("\\").filter(_ -> quotes.equals("backslash")),
            Optional.empty())
        .with("quoting", Code.of(quotes.equals("none") ? "csv.QUOTE_NONE" : "0"), 0)
        .with("skipinitialspace", options.typing().tidy(), false)
        .with("decimal", String.valueOf(cells.decimal()), ".")
        .with("float_precision", hasFractions && !isPattern ? "round_trip" : "high", "high");
  }

  private Call sheet(Code path) {
    if (options.workbook().range().isPresent()) {
      throw new NotInPythonException(
          "The script cannot read a range of a sheet. Use the first and the last line instead.");
    }
    node.requires(path.text().toLowerCase(Locale.ROOT).contains(".xls\"") ? "xlrd" : "openpyxl");
    return Call.of("pd.read_excel", path)
        .with(
            "sheet_name", options.workbook().sheet().or(() -> raw.inferred("sheet")).orElseThrow());
  }

  /** Says where the table lies. Its names are stated only where pandas would make others. */
  private Call placed(Call read, long dataLines) {
    Batch header = raw.header();
    List<String> names = raw.schema().names();
    List<Integer> positions = raw.positions(header);
    long above = raw.number("firstLine", 1) - 1;
    boolean isPlain =
        linesAbove() == above + 1
            && header.names().stream().allMatch(name -> header.values(name) instanceof Texts)
            && header.names().stream()
                .map(name -> header.values(name).text(0))
                .toList()
                .equals(names);
    if (positions.size() != names.size() || (raw.areMany() && (!isPlain || raw.endsEarly()))) {
      throw new NotInPythonException(
          "The script cannot find the table in this layout. Save it with one row of names.");
    }
    Call columns =
        read.with("skiprows", isPlain ? above : linesAbove(), 0)
            .with(
                "usecols",
                positions.getLast() == names.size() - 1
                    ? Code.of("range(%s)", names.size())
                    : positions);
    Call named = isPlain ? columns : columns.with("header", Optional.empty()).with("names", names);
    if (!raw.endsEarly()) {
      return named;
    }
    node.differs(
        "The table may end before its file does, so the script reads just as many rows as it has today.");
    return named.with("nrows", dataLines);
  }

  private static Call typed(Call read, Cells cells) {
    Map<Column, Code> types = new LinkedHashMap<>();
    cells.asText().forEach(column -> types.put(column, Code.of("str")));
    return read.with("dtype", types, Map.of())
        .with("keep_default_na", false)
        .with("na_values", cells.markers());
  }

  /** The lines before the first row of data. */
  private long linesAbove() {
    return raw.number("firstLine", 1)
        - 1
        + (isSet("header") ? raw.number("headerRows", 1) : 0)
        + (isSet("units") ? 1 : 0);
  }

  private boolean isSet(String setting) {
    return raw.inferred(setting).filter(Boolean::parseBoolean).isPresent();
  }

  private String encoding() {
    String name =
        raw.inferred("encoding").or(options::encoding).orElse("utf-8").toLowerCase(Locale.ROOT);
    return ENCODINGS.getOrDefault(name, name);
  }
}
