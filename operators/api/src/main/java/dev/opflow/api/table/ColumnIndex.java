package dev.opflow.api.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds a schema's columns without a search. What few schemas are asked is indexed on demand. */
final class ColumnIndex {
  private final List<Column> columns;
  private final Map<String, Column> byName;
  private transient volatile @Nullable Map<Role, List<Column>> byRole;
  private transient volatile @Nullable Map<String, Column> byIdentity;
  private transient volatile @Nullable Map<String, List<Column>> byNameInAnyCase;

  ColumnIndex(List<Column> columns) {
    this.columns = columns;
    this.byName = HashMap.newHashMap(columns.size());
    for (Column column : columns) {
      if (byName.put(column.name(), column) != null) {
        throw new IllegalArgumentException("two columns are named \"%s\"".formatted(column.name()));
      }
    }
  }

  Optional<Column> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  List<Column> namedInAnyCase(String name) {
    Map<String, List<Column>> index = byNameInAnyCase;
    if (index == null) {
      index =
          columns.stream()
              .collect(
                  groupingBy(
                      Column::name, () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER), toList()));
      byNameInAnyCase = index;
    }
    return index.getOrDefault(name, List.of());
  }

  List<Column> inRole(Role role) {
    Map<Role, List<Column>> index = byRole;
    if (index == null) {
      index = columns.stream().collect(groupingBy(Column::role));
      byRole = index;
    }
    return index.getOrDefault(role, List.of());
  }

  Optional<Column> withIdentity(String identity) {
    Map<String, Column> index = byIdentity;
    if (index == null) {
      index = columns.stream().collect(toMap(Column::identity, one -> one, (_, later) -> later));
      byIdentity = index;
    }
    return Optional.ofNullable(index.get(identity));
  }
}
