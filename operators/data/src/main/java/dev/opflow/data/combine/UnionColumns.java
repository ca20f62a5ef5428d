package dev.opflow.data.combine;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.shape.Cells;
import dev.opflow.data.shape.Origins;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns of a union. One keeps its origin if it was made alike in every table that has it. */
final class UnionColumns {
  private final List<Schema> inputs;
  private final List<Origins> origins;
  private final Union.Settings settings;
  private final List<String> partial = new ArrayList<>();
  private final List<Column> madeDifferently = new ArrayList<>();
  private final Schema data;
  private final Optional<Column> source;

  UnionColumns(List<Schema> inputs, Union.Settings settings) {
    this.inputs = inputs;
    this.origins = inputs.stream().map(Origins::new).toList();
    this.settings = settings;
    requireSameSplit();
    Schema merged = Origins.withOneOfEachRole(Schema.of(mergedColumns()));
    data =
        Origins.apartFrom(
            madeDifferently.stream().map(Column::name).collect(Collectors.toSet()), merged);
    if (data.columns().stream().allMatch(column -> column.role().isMark())) {
      throw new ProblemException("columns", "The tables have no column name in common.");
    }
    source =
        settings
            .sourceColumn()
            .filter(name -> !name.isBlank())
            .map(name -> Column.of(data.freshName(name), ColumnType.INTEGER));
  }

  Schema schema() {
    return source.map(data::with).orElse(data);
  }

  /** A batch of the table with that number, counted from 1, in the columns of the union. */
  Batch fit(Batch rows, int number) {
    Schema input = inputs.get(number - 1);
    Map<String, Values> changed = new HashMap<>();
    for (Column column : data.columns()) {
      Optional<Column> own = input.find(column.name());
      if (own.isEmpty()) {
        changed.put(column.name(), Cells.missing(column.type(), rows.rowCount()));
      } else if (own.get().type() != column.type()) {
        changed.put(
            column.name(), Cells.widen(column.name(), rows.values(column.name()), column.type()));
      }
    }
    source.ifPresent(
        column -> changed.put(column.name(), Longs.of(number).take(new int[rows.rowCount()])));
    return rows.with(changed);
  }

  void explain(Feedback feedback) {
    if (!partial.isEmpty()) {
      feedback.notice(
          "Not every table has %s, so %s. If a column is only named differently, rename it first."
              .formatted(
                  Wording.some(partial),
                  settings.columns() == Union.Columns.ALL
                      ? "some rows are empty there"
                      : "the result does not either"));
    }
    Origins.noticeForgotten(madeDifferently, feedback);
  }

  private void requireSameSplit() {
    if (inputs.stream().map(input -> input.find(Role.PART).map(Column::name)).distinct().count()
        > 1) {
      throw new ProblemException(
          "The tables are not split alike, so some rows would be in no part. Put the union before the split.");
    }
  }

  private List<Column> mergedColumns() {
    List<Column> columns = new ArrayList<>();
    for (String name :
        inputs.stream().flatMap(input -> input.names().stream()).distinct().toList()) {
      List<Integer> owners =
          IntStream.range(0, inputs.size())
              .filter(index -> inputs.get(index).has(name))
              .boxed()
              .toList();
      boolean isMark = inputs.get(owners.getFirst()).column(name).role().isMark();
      boolean isPartial = owners.size() < inputs.size() && !isMark;
      if (isPartial) {
        partial.add(name);
      }
      if (!isPartial || settings.columns() == Union.Columns.ALL) {
        columns.add(merge(name, owners));
      }
    }
    return columns;
  }

  /** The first role that says more than "feature" wins. */
  private Column merge(String name, List<Integer> owners) {
    List<Column> namesakes = owners.stream().map(index -> inputs.get(index).column(name)).toList();
    ColumnType type = commonType(namesakes, owners);
    boolean alike = namesakes.stream().map(Column::origin).distinct().count() == 1;
    if (!alike) {
      madeDifferently.addAll(namesakes);
      namesakes =
          owners.stream()
              .map(index -> origins.get(index).asSource(inputs.get(index).column(name)))
              .toList();
    }
    Column model =
        namesakes.stream()
            .filter(column -> column.role() != Role.FEATURE)
            .findFirst()
            .orElse(namesakes.getFirst());
    return new Column(name, type, model.role(), model.className(), model.origin());
  }

  private static ColumnType commonType(List<Column> namesakes, List<Integer> owners) {
    Column first = namesakes.getFirst();
    ColumnType type = first.type();
    for (int index = 1; index < namesakes.size(); index++) {
      Optional<ColumnType> common = Cells.commonType(type, namesakes.get(index).type());
      if (common.isEmpty()) {
        throw new ProblemException(
            "The column \"%s\" is of the type %s in table %d, but %s in table %d. Convert one of them first."
                .formatted(
                    first.name(),
                    first.type(),
                    owners.getFirst() + 1,
                    namesakes.get(index).type(),
                    owners.get(index) + 1));
      }
      type = common.get();
    }
    return type;
  }
}
