package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.data.shape.Origins;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a query's columns their roles and origins. A column that is merely passed on from the one
 * table that the query reads stays what it was. Any other is a new source, in the role of the input
 * column of its name; and what is computed from a column that learners must not see is ignored.
 */
final class ResultColumns {
  private final Syntax query;
  private final Map<String, Schema> inputs;

  /** The columns of all inputs that have each name, in lower case. */
  private final Map<String, List<InputColumn>> byName = new HashMap<>();

  private record InputColumn(Column column, Origins origins) {}

  ResultColumns(Syntax query, Map<String, Schema> inputs) {
    this.query = query;
    this.inputs = inputs;
    for (Schema input : inputs.values()) {
      Origins origins = new Origins(input);
      for (Column column : input.columns()) {
        byName
            .computeIfAbsent(Syntax.fold(column.name()), _ -> new ArrayList<>())
            .add(new InputColumn(column, origins));
      }
    }
  }

  /** The described columns with their roles and origins. After a split, one holds the part. */
  Schema of(Schema described) {
    Optional<Column> part =
        inputs.values().stream().flatMap(input -> input.find(Role.PART).stream()).findFirst();
    Set<String> passedOn = passedOn(described);
    Schema first = inputs.values().iterator().next();
    Map<String, Trace> traces = traces(described);
    Set<String> newSources = new HashSet<>();
    Schema schema =
        described.map(
            column -> {
              if (passedOn.contains(column.name())) {
                return first.column(column.name());
              }
              newSources.add(column.name());
              return asSource(column, requireNonNull(traces.get(column.name())));
            });
    schema =
        schema.map(column -> column.role() == Role.PART ? column.withRole(Role.IGNORED) : column);
    schema = Origins.withOneOfEachRole(Origins.apartFrom(newSources, schema));
    return part.map(schema::with).orElse(schema);
  }

  /** The described columns that hold the first input's own cells. */
  Set<String> passedOn(Schema described) {
    Set<String> folded = passedOnNames();
    Schema first = inputs.values().iterator().next();
    return described.names().stream()
        .filter(name -> first.has(name) && folded.contains(Syntax.fold(name)))
        .collect(Collectors.toSet());
  }

  /** The input columns that the query reads, but that no longer stand behind its result. */
  List<Column> forgotten(Schema result) {
    Set<String> mentioned = query.mentionedNames();
    boolean readsAll = query.all().stream().anyMatch(node -> node.is("star"));
    return inputs.values().stream()
        .flatMap(input -> input.columns().stream())
        .filter(
            column ->
                mentioned.contains(Syntax.fold(column.name()))
                    || (readsAll && result.has(column.name())))
        .filter(column -> !result.find(column.name()).equals(Optional.of(column)))
        .toList();
  }

  /** The trace of each described column: by its place, or else by its name. */
  private Map<String, Trace> traces(Schema described) {
    TracedTable traced = TracedQuery.of(query, inputs).withDistinctNames();
    List<String> names = described.names();
    Map<String, Trace> traces = new HashMap<>();
    for (int place = 0; place < names.size(); place++) {
      String name = names.get(place);
      boolean isPlaced = traced.hasPlaces(names.size());
      traces.put(
          name, Trace.named(name, isPlaced ? traced.at(place) : traced.find(Syntax.fold(name))));
    }
    return traces;
  }

  private Column asSource(Column column, Trace trace) {
    String name = Syntax.fold(column.name());
    Optional<Column> namesake =
        named(name).findFirst().map(input -> input.origins().asSource(input.column()));
    Role role = namesake.map(Column::role).orElse(Role.FEATURE);
    List<InputColumn> behind =
        trace.inputNames().stream()
            .flatMap(this::named)
            .filter(input -> !input.column().role().isMark())
            .toList();
    boolean isWithheld = behind.stream().anyMatch(one -> one.origins().isWithheld(one.column()));
    Column placed =
        column
            .withRole(role == Role.FEATURE && isWithheld ? Role.IGNORED : role)
            .madeFrom(behind.stream().map(InputColumn::column).toList());
    return namesake.flatMap(Column::className).map(placed::withClassName).orElse(placed);
  }

  private Stream<InputColumn> named(String name) {
    return byName.getOrDefault(name, List.of()).stream();
  }

  /** The names under which a plain SELECT from the first input hands on that input's own cells. */
  private Set<String> passedOnNames() {
    Map.Entry<String, Schema> first = inputs.entrySet().iterator().next();
    Syntax from = query.at("from_table");
    if (!from.word("table_name").equals(first.getKey())
        || from.has("column_name_alias")
        || query.at("cte_map").has("map")) {
      return Set.of();
    }
    Set<String> passedOn = new HashSet<>();
    Set<String> computed = new HashSet<>();
    for (Syntax item : query.at("select_list").children().toList()) {
      if (item.is("column_ref") && !item.has("alias")) {
        passedOn.add(item.columnName());
      } else if (item.is("star") && !item.has("rename_list") && !item.has("alias")) {
        passedOn.addAll(SqlNames.folded(first.getValue()));
        item.at("replace_list").children().forEach(entry -> computed.add(entry.word("key")));
      } else if (item.all().stream().anyMatch(node -> node.is("star"))) {
        return Set.of(); // A function of COLUMNS(…) keeps the names, but not the cells.
      } else {
        computed.add(item.word("alias"));
      }
    }
    passedOn.removeAll(computed);
    return passedOn;
  }
}
