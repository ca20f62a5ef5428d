package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Profiles as a table, with a row for each. */
final class ProfileTable {
  private record Field(String name, ColumnType type, Function<Profile, Optional<?>> cell) {}

  private static final List<Field> FIELDS =
      List.of(
          always("column", ColumnType.TEXT, profile -> profile.column().name()),
          always("type", ColumnType.TEXT, profile -> profile.column().type().toString()),
          always("count", ColumnType.INTEGER, Profile::count),
          always("missing", ColumnType.INTEGER, Profile::missing),
          always("distinct", ColumnType.INTEGER, Profile::distinct),
          figure("mean", Profile.Figures::mean),
          figure("deviation", Profile.Figures::deviation),
          figure("min", figures -> figures.quantiles()[0]),
          figure("q1", figures -> figures.quantiles()[1]),
          figure("median", figures -> figures.quantiles()[2]),
          figure("q3", figures -> figures.quantiles()[3]),
          figure("max", figures -> figures.quantiles()[4]),
          new Field("earliest", ColumnType.TEXT, profile -> profile.moment(0)),
          new Field("latest", ColumnType.TEXT, profile -> profile.moment(4)),
          new Field(
              "commonest",
              ColumnType.TEXT,
              profile -> profile.commonest().map(Profile.Commonest::value)),
          new Field(
              "frequency",
              ColumnType.INTEGER,
              profile -> profile.commonest().map(Profile.Commonest::frequency)));

  static final Schema SCHEMA =
      Schema.of(FIELDS.stream().map(field -> Column.of(field.name(), field.type())).toList());

  private ProfileTable() {}

  private static Field always(String name, ColumnType type, Function<Profile, Object> cell) {
    return new Field(name, type, profile -> Optional.of(cell.apply(profile)));
  }

  private static Field figure(String name, ToDoubleFunction<Profile.Figures> which) {
    return new Field(
        name,
        ColumnType.NUMBER,
        profile -> Optional.of(profile.figure(which)).filter(number -> !number.isNaN()));
  }

  static Batch rows(List<Profile> profiles) {
    Map<String, Values> columns = new LinkedHashMap<>();
    for (Field field : FIELDS) {
      List<@Nullable String> cells = new ArrayList<>();
      profiles.forEach(
          profile -> cells.add(field.cell().apply(profile).map(Object::toString).orElse(null)));
      columns.put(field.name(), Values.parse(field.type(), cells));
    }
    return Batch.of(profiles.size(), columns);
  }

  /** The figures that each column has, by its name. */
  static Map<String, Map<String, Object>> report(List<Profile> profiles) {
    Map<String, Map<String, Object>> report = new LinkedHashMap<>();
    for (Profile profile : profiles) {
      Map<String, Object> figures = new LinkedHashMap<>();
      FIELDS.stream()
          .skip(1)
          .forEach(
              field ->
                  field.cell().apply(profile).ifPresent(cell -> figures.put(field.name(), cell)));
      report.put(profile.column().name(), figures);
    }
    return report;
  }
}
