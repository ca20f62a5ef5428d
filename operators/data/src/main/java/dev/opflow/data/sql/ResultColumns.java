package dev.opflow.data.sql;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.data.shape.Origins;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives a query's columns their roles and origins. A column that is merely passed on from the one
 * table that the query reads stays what it was. Any other is a new source, in the role of the input
 * column of its name; and what is computed from a column that learners must not see is ignored.
 */
final class ResultColumns {
  private final Syntax query;
  private final Map<String, Schema> inputs;
  private final Map<String, Column> sourcesByName = new HashMap<>();
  private final Set<Column> withheld = new HashSet<>();

  /** The input columns that each name in the query may stand for, or be computed from. */
  private final Map<String, Set<Column>> behindNames = new HashMap<>();

  ResultColumns(Syntax query, Map<String, Schema> inputs) {
    this.query = query;
    this.inputs = inputs;
    for (Schema input : inputs.values()) {
      Origins origins = new Origins(input);
      for (Column column : input.columns()) {
        sourcesByName.putIfAbsent(Syntax.fold(column.name()), origins.asSource(column));
        if (!column.role().isMark()) {
          behind(Syntax.fold(column.name())).add(column);
          if (origins.isWithheld(column)) {
            withheld.add(column);
          }
        }
      }
    }
    followAliases();
  }

  /** The described columns with their roles and origins. After a split, one holds the part. */
  Schema of(Schema described) {
    Optional<Column> part =
        inputs.values().stream().flatMap(input -> input.find(Role.PART).stream()).findFirst();
    Set<String> passedOn = passedOn(described);
    Schema first = inputs.values().iterator().next();
    Set<String> newSources = new HashSet<>();
    Schema schema =
        described.map(
            column -> {
              if (passedOn.contains(column.name())) {
                return first.column(column.name());
              }
              newSources.add(column.name());
              return asSource(column);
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
    Set<Column> kept = Set.copyOf(result.columns());
    return inputs.values().stream()
        .flatMap(input -> input.columns().stream())
        .filter(
            column ->
                mentioned.contains(Syntax.fold(column.name()))
                    || (readsAll && result.has(column.name())))
        .filter(column -> !kept.contains(column))
        .toList();
  }

  private Column asSource(Column column) {
    String name = Syntax.fold(column.name());
    Column namesake = sourcesByName.get(name);
    Role role = namesake == null ? Role.FEATURE : namesake.role();
    List<Column> behind = inputsBehind(name);
    boolean isWithheld = !Collections.disjoint(withheld, behind);
    Column placed =
        column.withRole(role == Role.FEATURE && isWithheld ? Role.IGNORED : role).madeFrom(behind);
    return namesake == null
        ? placed
        : namesake.className().map(placed::withClassName).orElse(placed);
  }

  /** DuckDB names a column without an alias by its expression, and a repeated one by a number. */
  private List<Column> inputsBehind(String name) {
    if (behindNames.containsKey(name)) {
      return List.copyOf(behind(name));
    }
    return behindNames.entrySet().stream()
        .filter(entry -> name.contains(entry.getKey()) && isBuiltOn(name, entry.getKey()))
        .flatMap(entry -> entry.getValue().stream())
        .toList();
  }

  private Set<Column> behind(String name) {
    return behindNames.computeIfAbsent(name, _ -> new HashSet<>());
  }

  private static boolean isBuiltOn(String name, String word) {
    return Pattern.compile("(?<!\\w)" + Pattern.quote(word) + "(_\\d+)?(?!\\w)")
        .matcher(name)
        .find();
  }

  private void followAliases() {
    List<Syntax> items =
        query.all().stream()
            .flatMap(node -> node.at("select_list").children())
            .filter(item -> item.has("alias"))
            .toList();
    boolean grew;
    do {
      grew = false;
      for (Syntax item : items) {
        for (String mentioned : item.mentionedNames()) {
          grew |= behind(item.word("alias")).addAll(behindNames.getOrDefault(mentioned, Set.of()));
        }
      }
    } while (grew);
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
