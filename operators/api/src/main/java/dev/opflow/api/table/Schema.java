package dev.opflow.api.table;

import dev.opflow.api.ProblemException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table. A table's schema is exact. A planned one may instead be open, when the
 * data will decide on further columns, or wholly unknown.
 */
public final class Schema {
  /** Each join may double the columns, and planning would follow that until memory ran out. */
  private static final int MAX_COLUMNS = 100_000;

  private static final Schema UNKNOWN = new Schema(List.of(), List.of(""));

  private final List<Column> columns;
  private final ColumnIndex index;
  private final List<String> pendingPrefixes;
  private transient volatile @Nullable List<Column> features;

  private Schema(List<Column> columns, List<String> pendingPrefixes) {
    if (columns.size() > MAX_COLUMNS) {
      throw new ProblemException(
          String.format(
              Locale.ROOT,
              "The table would have %,d columns, and the limit is %,d. Keep fewer with Select columns.",
              columns.size(),
              MAX_COLUMNS));
    }
    this.columns = List.copyOf(columns);
    this.pendingPrefixes = List.copyOf(pendingPrefixes);
    this.index = new ColumnIndex(this.columns);
  }

  /** Exactly these columns. */
  public static Schema of(List<Column> columns) {
    return new Schema(columns, List.of());
  }

  /** Exactly these columns. */
  public static Schema of(Column... columns) {
    return of(List.of(columns));
  }

  /** Nothing is known before the run. Nodes downstream are planned when their input exists. */
  public static Schema unknown() {
    return UNKNOWN;
  }

  /** These columns, and further ones whose names start with the prefix (any, if it is empty). */
  public Schema withPending(String prefix) {
    return withPending(List.of(prefix));
  }

  /** These columns, and further ones whose names start with one of the prefixes. */
  public Schema withPending(List<String> prefixes) {
    return new Schema(
        columns, Stream.concat(pendingPrefixes.stream(), prefixes.stream()).distinct().toList());
  }

  /** Other columns, with the same ones still pending. */
  public Schema withColumns(List<Column> newColumns) {
    return new Schema(newColumns, pendingPrefixes);
  }

  /** Whether no column is known yet. */
  public boolean isUnknown() {
    return columns.isEmpty() && !isExact();
  }

  /** Whether every column is known. */
  public boolean isExact() {
    return pendingPrefixes.isEmpty();
  }

  /** Whether a column of that name could still appear when the flow runs. */
  public boolean isPending(String name) {
    return !has(name) && pendingPrefixes.stream().anyMatch(name::startsWith);
  }

  /** The known columns, in order. */
  public List<Column> columns() {
    return columns;
  }

  /** The names of the known columns, in order. */
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** Whether a column of that name is known. */
  public boolean has(String name) {
    return find(name).isPresent();
  }

  /** The column of that name, if it is known. */
  public Optional<Column> find(String name) {
    return index.named(name);
  }

  /** The column of that name or, failing that, the only one whose name differs just in case. */
  public Optional<Column> findInAnyCase(String name) {
    if (has(name)) {
      return find(name);
    }
    List<Column> alike = index.namedInAnyCase(name);
    return alike.size() == 1 ? Optional.of(alike.getFirst()) : Optional.empty();
  }

  /** The column that was made in the same way as that one, under whatever name. */
  public Optional<Column> findMadeLike(Column column) {
    return index.withIdentity(column.identity());
  }

  /** The first column in that role. */
  public Optional<Column> find(Role role) {
    return index.inRole(role).stream().findFirst();
  }

  /** The column of that name, which must exist. */
  public Column column(String name) {
    return find(name)
        .orElseThrow(() -> new ProblemException("The table has no column \"%s\".".formatted(name)));
  }

  /** The column of that name, which must exist. */
  public Column column(ColumnName column) {
    return column(column.name());
  }

  /**
   * What operators work on by default: the columns in the role of a feature, less those that share
   * raw data with the label, since they would give it away.
   */
  public List<Column> features() {
    List<Column> known = features;
    if (known == null) {
      Predicate<Column> givesLabelAway =
          new Lineage(find(Role.LABEL).stream().toList()).overlapping();
      known = index.inRole(Role.FEATURE).stream().filter(givesLabelAway.negate()).toList();
      features = known;
    }
    return known;
  }

  /** The chosen columns or, where none are chosen, the {@link #features} of a fitting type. */
  public List<Column> chosenOrFeatures(List<ColumnName> chosen, Predicate<ColumnType> fits) {
    return chosen.isEmpty()
        ? features().stream().filter(column -> fits.test(column.type())).toList()
        : chosen.stream().distinct().map(this::column).toList();
  }

  /** The wanted name or, if a column has it, the first free one of name_1, name_2 and so on. */
  public String freshName(String wanted) {
    return freshName(wanted, this::has);
  }

  /** The wanted name or, if it is taken, the first free one of name_1, name_2 and so on. */
  public static String freshName(String wanted, Predicate<String> taken) {
    String name = wanted;
    for (int suffix = 1; taken.test(name); suffix++) {
      name = wanted + "_" + suffix;
    }
    return name;
  }

  /** Replaces the column of the same name in its place, or else adds this one at the end. */
  public Schema with(Column column) {
    return with(List.of(column));
  }

  /** Replaces or adds many columns at the cost of one. */
  public Schema with(Collection<Column> changes) {
    Map<String, Column> changed = new LinkedHashMap<>();
    Stream.concat(columns.stream(), changes.stream())
        .forEach(column -> changed.put(column.name(), column));
    return withColumns(List.copyOf(changed.values()));
  }

  /** Each column replaced by another. */
  public Schema map(UnaryOperator<Column> change) {
    return withColumns(columns.stream().map(change).toList());
  }

  /** The columns that pass a test. */
  public Schema where(Predicate<Column> test) {
    return withColumns(columns.stream().filter(test).toList());
  }

  /** The rows of a batch that are in a part, added ones included. Without a split, all train. */
  public int[] rowsIn(Part part, Batch rows) {
    return find(Role.PART)
        .map(column -> Marks.rowsWith(rows, column, part))
        .orElseGet(() -> IntStream.range(0, part == Part.TRAIN ? rows.rowCount() : 0).toArray());
  }

  /** The column of a resampler's marks, if there is one. */
  public Optional<Column> samplingMarks() {
    return index.inRole(Role.SAMPLING).stream()
        .filter(column -> column.type() == ColumnType.TEXT)
        .findFirst();
  }

  /** The columns that tell which rows a resampler invented a row from; see {@link Sampling}. */
  public List<Column> parentColumns() {
    return index.inRole(Role.SAMPLING).stream()
        .filter(column -> column.type().isNumeric())
        .toList();
  }

  /** Tells which rows of a batch a resampler gave this mark. */
  public IntPredicate isMarked(Sampling mark, Batch rows) {
    return samplingMarks().map(column -> Marks.equalTo(rows, column, mark)).orElse(_ -> false);
  }

  /** The schema after a step; see {@link Table#map}. */
  public Schema after(Step step) {
    return new StepApplication(this, step, false).schema();
  }

  /** The schema after a fitted step; see {@link Table#mapFitted}. */
  public Schema afterFitted(Step step) {
    return new StepApplication(this, step, true).schema();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that
        && columns.equals(that.columns)
        && pendingPrefixes.equals(that.pendingPrefixes);
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public String toString() {
    return columns + (isExact() ? "" : " and more");
  }
}
