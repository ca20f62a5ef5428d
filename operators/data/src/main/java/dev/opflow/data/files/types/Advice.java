package dev.opflow.data.files.types;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.table.ColumnType;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Inferences;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells the user what became of cells that were not read just as they are written. */
final class Advice {
  private static final int SAMPLE_ROWS = 200;
  private static final double MOSTLY = 0.8;
  private static final Pattern CODE = Pattern.compile("[-+]?\\d+");
  private static final Pattern MARKED = Pattern.compile("\\(\\d+\\)|\\d+-");
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "(?i)(.*[^a-z])?(date|day|datum|time|timestamp|when|joined|created|updated|born|dob|due)([^a-z].*)?|.*_(at|on)|.*(日期|时间).*");
  private static final Pattern DAY_NUMBER =
      Pattern.compile("[2-5]\\d{4}(\\.\\d+)?|(19|20)\\d\\d[01]\\d[0-3]\\d");

  private final Block first;
  private final TypeOptions options;
  private final Inferences inferences;

  /** Advice on a table that starts with that block. */
  Advice(Block first, TypeOptions options, Inferences inferences) {
    this.first = first;
    this.options = options;
    this.inferences = inferences;
  }

  /** The refusal of a column whose cells do not all have its stated type. */
  static ProblemException refusal(Evidence column, TypeOptions options) {
    Reading reading = column.longestLasting(_ -> true).orElseThrow();
    Example cell = column.misfit(reading).orElseThrow();
    ColumnType wider =
        reading.type() == ColumnType.INTEGER && CellKind.of(cell.text()) == CellKind.NUMBER
            ? ColumnType.NUMBER
            : ColumnType.TEXT;
    return new ProblemException(
        "types",
        "The column %s has %s, which %s. Set its type to %s, or add %s to the missing values."
            .formatted(
                Inferences.quote(column.name()),
                cell,
                contradiction(column, reading).orElse("is not of the type " + reading.type()),
                wider,
                Inferences.quote(cell.text())),
        new Suggestion(
            "Read it as " + wider, Map.of("types", options.typesWith(column.name(), wider))));
  }

  void give(List<Evidence> columns) {
    Map<String, Integer> positions = new HashMap<>();
    first.names().forEach(name -> positions.put(name, positions.size()));
    for (Evidence column : columns) {
      Integer position = positions.get(column.name());
      if (position != null && !column.isStated()) {
        if (column.reading() == Reading.TEXT) {
          explainText(column, sample(position));
        } else if (column.reading().type().isNumeric()
            && TIME_NAME.matcher(column.name()).matches()) {
          offerDates(column, sample(position));
        }
      }
    }
    Map<Boolean, List<Evidence>> byText =
        columns.stream()
            .collect(partitioningBy(column -> column.reading().type() == ColumnType.TEXT));
    List<Evidence> texts = requireNonNull(byText.get(true));
    List<Evidence> values = requireNonNull(byText.get(false));
    reportMarkers(texts, values);
    reportTidying(texts);
    values.forEach(this::reportChange);
  }

  private List<String> sample(int position) {
    return IntStream.range(0, Math.min(SAMPLE_ROWS, first.cells().rowCount()))
        .mapToObj(row -> first.cells().text(row, position))
        .filter(text -> !text.isEmpty() && !MissingWords.isMarker(text))
        .filter(text -> !options.missing().contains(text))
        .toList();
  }

  /** A column that is text for the sake of a few cells is probably not meant to be. */
  private void explainText(Evidence column, List<String> sample) {
    List<CellKind> kinds = sample.stream().map(CellKind::of).toList();
    long numbers = Collections.frequency(kinds, CellKind.NUMBER);
    long dates = Collections.frequency(kinds, CellKind.DATE);
    long most = Math.max(numbers, dates);
    if (most == 0 || (most < MOSTLY * kinds.size() && most < kinds.size() - 1)) {
      return;
    }
    boolean ofNumbers = numbers >= dates;
    Reading reading =
        column
            .longestLasting(other -> ofNumbers ? other.type().isNumeric() : other.isOfTime())
            .orElseThrow();
    Example cell = column.misfit(reading).orElseThrow();
    if (ofNumbers && CODE.matcher(cell.text()).matches()) {
      return;
    }
    Optional<String> contradiction = contradiction(column, reading);
    String message =
        "The column %s holds mostly %s, but is read as text because of %s%s."
            .formatted(
                Inferences.quote(column.name()),
                ofNumbers ? "numbers" : "dates",
                cell,
                contradiction.map(clause -> ", which " + clause).orElse(""));
    if (contradiction.isPresent()) {
      inferences.notice(message + " Write them all in one way.");
    } else if (ofNumbers && MARKED.matcher(cell.text()).matches()) {
      inferences.notice(
          message
              + " If that is a negative amount, set the type to number. If it is a footnote, add it to the missing values.",
          "Read it as a negative number",
          "types",
          options.typesWith(column.name(), ColumnType.NUMBER));
    } else if (CellKind.of(cell.text()).isValue()) {
      ColumnType type = ofNumbers ? ColumnType.NUMBER : ColumnType.DATE;
      inferences.notice(
          message + " Set its type to %s to convert it.".formatted(type),
          "Read it as " + type,
          "types",
          options.typesWith(column.name(), type));
    } else {
      inferences.notice(
          message + " Correct that cell, or add it to the missing values.",
          "Treat %s as missing".formatted(Inferences.quote(cell.text())),
          "missing",
          options.missingWith(List.of(cell.text())));
    }
  }

  /** Where a cell fits the rival convention, a clause that names the cell which refuted that. */
  private static Optional<String> contradiction(Evidence column, Reading reading) {
    Convention rival = reading.convention().rival();
    String text = column.misfit(reading).orElseThrow().text();
    return column
        .longestLasting(other -> rival != reading.convention() && other.convention() == rival)
        .filter(other -> other.scanner(Leeway.NONE).scan(text))
        .flatMap(column::misfit)
        .map(
            other ->
                "has another %s than %s"
                    .formatted(rival.isOfNumbers() ? "decimal mark" : "date order", other));
  }

  private void offerDates(Evidence column, List<String> sample) {
    if (!sample.isEmpty() && sample.stream().allMatch(text -> DAY_NUMBER.matcher(text).matches())) {
      ColumnType type =
          column.reading().type() == ColumnType.INTEGER ? ColumnType.DATE : ColumnType.TIMESTAMP;
      inferences.notice(
          "The column %s holds numbers such as %s, which may be dates that lost their format. If so, set its type to %s."
              .formatted(Inferences.quote(column.name()), sample.getFirst(), type),
          "Read it as " + type,
          "types",
          options.typesWith(column.name(), type));
    }
  }

  private void reportMarkers(List<Evidence> texts, List<Evidence> values) {
    Set<String> amongValues = markers(values);
    if (!amongValues.isEmpty()) {
      inferences.notice(
          "Cells with %s are read as missing in %s."
              .formatted(
                  Inferences.quote(amongValues),
                  names(values, piece -> !piece.markers().isEmpty())));
    }
    Set<String> amongWords = markers(texts);
    if (!amongWords.isEmpty()) {
      inferences.notice(
          "Cells with %s are kept as text in %s. If that means no value, add it to the missing values."
              .formatted(
                  Inferences.quote(amongWords), names(texts, piece -> !piece.markers().isEmpty())),
          "Treat them as missing",
          "missing",
          options.missingWith(amongWords));
    }
  }

  private void reportTidying(List<Evidence> texts) {
    if (texts.stream().flatMap(Evidence::pieces).anyMatch(piece -> piece.changed() != null)) {
      inferences.notice(
          "Spaces around text were removed, or no-break spaces and accents respelled, in %s."
              .formatted(names(texts, piece -> piece.changed() != null)),
          "Keep text as it is written",
          "tidy",
          false);
    }
  }

  private void reportChange(Evidence column) {
    column
        .pieces()
        .filter(piece -> piece.changed() != null)
        .findFirst()
        .ifPresent(
            piece ->
                inferences.notice(
                    "In the column %s, %s is read as %s, and other cells likewise."
                        .formatted(
                            Inferences.quote(column.name()), piece.changed(), piece.changedTo()),
                    "Keep it as text",
                    "types",
                    options.typesWith(column.name(), ColumnType.TEXT)));
  }

  private static Set<String> markers(List<Evidence> columns) {
    return columns.stream()
        .flatMap(Evidence::pieces)
        .flatMap(piece -> piece.markers().stream())
        .collect(toCollection(TreeSet::new));
  }

  private static String names(List<Evidence> columns, Predicate<Piece> test) {
    List<String> names =
        columns.stream()
            .filter(column -> column.pieces().anyMatch(test))
            .map(Evidence::name)
            .toList();
    return (names.size() == 1 ? "the column " : "the columns ") + Inferences.quote(names);
  }
}
