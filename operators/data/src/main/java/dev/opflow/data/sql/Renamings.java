package dev.opflow.data.sql;

import dev.opflow.api.table.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The names that a query gives, and the names from which each is computed. All are in lower case,
 * and a name counts as the same wherever it stands.
 */
final class Renamings {
  private final Map<String, Schema> inputs;
  private final Map<String, Set<String>> madeOf = new HashMap<>();
  private final Set<String> pivoted = new HashSet<>();

  /** A column of a query or a table. Its name is empty if DuckDB makes one up. */
  private record Item(String name, Set<String> reads) {}

  Renamings(Syntax query, Map<String, Schema> inputs) {
    this.inputs = inputs;
    query.all().forEach(this::note);
  }

  Set<String> given() {
    return madeOf.keySet();
  }

  /** What fills the columns that a PIVOT names after values. */
  Set<String> pivoted() {
    return pivoted;
  }

  /** These names, and all from which they are computed in any number of steps. */
  Set<String> behind(Set<String> names) {
    Set<String> found = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(names);
    while (!open.isEmpty()) {
      String name = open.pop();
      if (found.add(name)) {
        open.addAll(madeOf.getOrDefault(name, Set.of()));
      }
    }
    return found;
  }

  private void note(Syntax node) {
    node.at("select_list")
        .children()
        .forEach(item -> give(item.word("alias"), item.mentionedNames()));
    node.at("replace_list")
        .children()
        .forEach(entry -> give(entry.word("key"), entry.mentionedNames()));
    node.at("rename_list")
        .children()
        .forEach(entry -> give(entry.word("value"), Set.of(entry.at("key").word("column"))));
    if (node.is("table_function")) {
      Stream.concat(node.words("column_name_alias"), Stream.of(node.word("alias")))
          .forEach(name -> give(name, node.mentionedNames()));
    } else if (node.is("pivot")) {
      notePivot(node);
    } else if (node.has("column_name_alias")) {
      giveByPlace(node.words("column_name_alias").toList(), itemsOf(node));
    } else if (node.has("query_node")) {
      giveByPlace(node.words("aliases").toList(), itemsOf(node.at("query_node")));
    } else if (!branchesOf(node).isEmpty()) {
      itemsOf(node).forEach(item -> give(item.name(), item.reads()));
    }
  }

  private void notePivot(Syntax pivot) {
    Set<String> headings = pivot.at("pivots").mentionedNames();
    if (pivot.has("unpivot_names")) {
      pivot.words("unpivot_names").forEach(name -> give(name, headings));
    } else {
      pivoted.addAll(headings);
      pivoted.addAll(pivot.at("aggregates").mentionedNames());
    }
  }

  private void giveByPlace(List<String> names, List<Item> items) {
    for (int place = 0; place < Math.min(names.size(), items.size()); place++) {
      give(names.get(place), items.get(place).reads());
    }
  }

  private void give(String name, Set<String> reads) {
    if (!name.isEmpty()) {
      madeOf.computeIfAbsent(name, _ -> new HashSet<>()).addAll(reads);
    }
  }

  /** The first columns of a query or a table, as far as the text tells their places. */
  private List<Item> itemsOf(Syntax node) {
    if (node.is("select_node")) {
      return selected(node);
    } else if (node.is("subquery")) {
      return itemsOf(node.at("subquery").at("node"));
    } else if (node.is("base_table")) {
      return inputs.getOrDefault(node.word("table_name"), Schema.of()).names().stream()
          .map(Syntax::fold)
          .map(name -> new Item(name, Set.of(name)))
          .toList();
    }
    return branchesOf(node).stream()
        .map(this::itemsOf)
        .reduce(Renamings::stacked)
        .orElse(List.of());
  }

  private List<Item> selected(Syntax select) {
    List<Item> items = new ArrayList<>();
    for (Syntax item : select.at("select_list").children().toList()) {
      if (item.is("star")) {
        if (!item.has("exclude_list") && !item.has("expr")) {
          items.addAll(itemsOf(select.at("from_table")));
        }
        break;
      }
      boolean keepsName = item.is("column_ref") && !item.has("alias");
      items.add(
          new Item(keepsName ? item.columnName() : item.word("alias"), item.mentionedNames()));
    }
    return items;
  }

  /** The queries whose columns a UNION or the like matches by their places. */
  private static List<Syntax> branchesOf(Syntax node) {
    if (node.is("recursive_cte_node")) {
      return List.of(node.at("left"), node.at("right"));
    }
    boolean matchesPlaces =
        node.is("set_operation_node") && !node.word("setop_type").equals("union_by_name");
    return matchesPlaces ? node.at("children").children().toList() : List.of();
  }

  private static List<Item> stacked(List<Item> upper, List<Item> lower) {
    List<Item> items = new ArrayList<>(upper);
    for (int place = 0; place < Math.min(upper.size(), lower.size()); place++) {
      Set<String> reads = new HashSet<>(upper.get(place).reads());
      reads.addAll(lower.get(place).reads());
      items.set(place, new Item(upper.get(place).name(), reads));
    }
    return items;
  }
}
