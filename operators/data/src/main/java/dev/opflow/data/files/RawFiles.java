package dev.opflow.data.files;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.layout.Layout;
import dev.opflow.data.files.text.DelimitedFile;
import dev.opflow.data.files.types.TypeOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Some files as they are spelled, with what reading has inferred of their layout. */
final class RawFiles {
  private static final String UNNAMED = "column_";

  private final List<Path> files;
  private final ReadOptions options;
  private final Schema schema;
  private final TableFiles reading;
  private Batch cells = Batch.ofRows(0);

  private RawFiles(List<Path> files, ReadOptions options, Schema schema) {
    this.files = files;
    this.options = options;
    this.schema = schema;
    Map<ColumnName, ColumnType> allText = new HashMap<>();
    schema.columns().forEach(column -> allText.put(column.reference(), ColumnType.TEXT));
    reading = new TableFiles(files, untouched(options.layout(), allText), Workers.SERIAL);
  }

  /** Reads files again whose table has that schema. */
  static RawFiles read(List<Path> files, ReadOptions options, Schema schema) throws IOException {
    RawFiles raw = new RawFiles(files, options, schema);
    raw.reading.preview();
    if (raw.format() != Format.PARQUET) {
      raw.cells = whole(raw.reading.load(_ -> {}));
    }
    return raw;
  }

  Format format() {
    return reading.format();
  }

  Schema schema() {
    return schema;
  }

  boolean areMany() {
    return files.size() > 1;
  }

  Texts texts(Column column) {
    return Texts.from(cells.values(column.name()));
  }

  /** The value that a setting has, stated or not, as the setting spells it. */
  Optional<String> inferred(String setting) {
    return Optional.ofNullable(reading.inferences().inferred().get(setting)).map(Object::toString);
  }

  long number(String setting, long otherwise) {
    return inferred(setting).map(Long::parseLong).orElse(otherwise);
  }

  /** Whether the table ends before its file does. */
  boolean endsEarly() {
    return options.layout().lastLine().isPresent() || reading.inferences().suggests("lastLine");
  }

  /** The lines of names as they are spelled, in columns that are called by their positions. */
  Batch header() {
    long first = number("firstLine", 1);
    Layout.Options lines =
        new Layout.Options(
            Optional.of(false),
            Optional.empty(),
            Optional.of(first),
            Optional.of(first + number("headerRows", 1) - 1),
            Optional.of(false));
    try {
      return whole(
          new TableFiles(files.subList(0, 1), untouched(lines, Map.of()), Workers.SERIAL)
              .load(_ -> {}));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Where the table's columns lie in the file, counted from 0. Empty ones lie between them. */
  List<Integer> positions(Batch header) {
    Stream<String> named = header.names().stream();
    return (header.names().size() == schema.names().size()
            ? named
            : Stream.concat(named, schema.names().stream()))
        .filter(name -> name.matches(UNNAMED + "\\d{1,5}"))
        .map(name -> Integer.parseInt(name.substring(UNNAMED.length())) - 1)
        .distinct()
        .sorted()
        .toList();
  }

  private ReadOptions untouched(Layout.Options layout, Map<ColumnName, ColumnType> types) {
    return new ReadOptions(
        options.format(),
        options.encoding(),
        new DelimitedFile.Options(
            options.delimited().separator(), options.delimited().quotes(), false),
        options.workbook(),
        options.records(),
        layout,
        new TypeOptions(
            types,
            List.of(),
            Optional.of(TypeOptions.Decimal.POINT),
            Optional.of(TypeOptions.DateOrder.DAY_FIRST),
            false));
  }

  private static Batch whole(Content content) throws IOException {
    return Batch.concat(
        Stream.concat(
                Stream.of(Batch.empty(content.schema().columns())), content.batches().stream())
            .toList());
  }
}
