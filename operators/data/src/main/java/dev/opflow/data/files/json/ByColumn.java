package dev.opflow.data.files.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Visit;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Turns a single object that holds a table by column, as data frames write it, into rows. */
final class ByColumn {
  private final Visit visit;
  private final List<Member> members = new ArrayList<>();
  private boolean hasOnlyColumns = true;
  private @Nullable HeldCells rowNumbers;

  /** A key of the object, with its list of cells. Both are spelled as JSON. */
  private record Member(String key, HeldCells cells) {}

  /** Reads the object that comes next. */
  ByColumn(JsonParser json, Visit visit) {
    this.visit = visit;
    json.nextToken();
    for (String name; (name = json.nextName()) != null; ) {
      JsonToken value = json.nextToken();
      if (value.isStructStart()) {
        HeldCells cells = value == JsonToken.START_ARRAY ? list(json) : numbered(json, name);
        members.add(new Member(JsonText.quoted(name), cells));
      } else {
        hasOnlyColumns = false;
      }
    }
  }

  /** One object for each row, unless this object holds no table and so is a row itself. */
  Optional<InputStream> rows() {
    Optional<HeldCells> names = member("\"columns\"");
    Optional<HeldCells> lists = member("\"data\"").filter(ByColumn::holdsLists);
    if (names.isPresent() && lists.isPresent()) {
      return Optional.of(fromLists(names.get(), lists.get()));
    }
    long sizes = members.stream().map(member -> member.cells().size()).distinct().count();
    return hasOnlyColumns && sizes == 1 ? Optional.of(fromColumns()) : Optional.empty();
  }

  private static HeldCells list(JsonParser json) {
    HeldCells cells = new HeldCells();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      cells.add(JsonText.of(json));
    }
    return cells;
  }

  /** The cells of an object such as {"0": 1.5, "1": 2}. */
  private HeldCells numbered(JsonParser json, String name) {
    HeldCells numbers = new HeldCells();
    HeldCells cells = new HeldCells();
    for (String key; (key = json.nextName()) != null; ) {
      hasOnlyColumns &= !key.isEmpty() && key.chars().allMatch(Character::isDigit);
      numbers.add(key);
      json.nextToken();
      cells.add(JsonText.of(json));
    }
    if (rowNumbers == null) {
      rowNumbers = numbers;
    } else if (hasOnlyColumns
        && numbers.size() == rowNumbers.size()
        && !numbers.isSameAs(rowNumbers)) {
      throw visit.problem(
          "numbers the rows of %s in another way than those of the columns before it. Export it again, as a list of records."
              .formatted(Inferences.quote(name)));
    }
    return cells;
  }

  private Optional<HeldCells> member(String key) {
    return members.stream().filter(member -> member.key().equals(key)).map(Member::cells).findAny();
  }

  private static boolean holdsLists(HeldCells cells) {
    return cells.page(0).stream().allMatch(cell -> cell.startsWith("["));
  }

  private InputStream fromColumns() {
    List<String> keys = members.stream().map(Member::key).toList();
    return pageByPage(
        members.getFirst().cells().pageCount(),
        index -> {
          List<List<String>> pages =
              members.stream().map(member -> member.cells().page(index)).toList();
          return IntStream.range(0, pages.getFirst().size())
              .mapToObj(row -> object(keys, pages.stream().map(page -> page.get(row)).toList()));
        });
  }

  /** The rows of {"columns": [names], "data": [[cells]]}. */
  private InputStream fromLists(HeldCells names, HeldCells lists) {
    List<String> keys =
        names.all().stream()
            .map(name -> name.startsWith("\"") ? name : JsonText.quoted(name))
            .toList();
    return pageByPage(
        lists.pageCount(),
        index -> lists.page(index).stream().map(list -> object(keys, cellsOf(list, keys.size()))));
  }

  private List<String> cellsOf(String list, int width) {
    try (JsonParser json = JsonFile.FACTORY.createParser(ObjectReadContext.empty(), list)) {
      List<String> cells = json.nextToken() == JsonToken.START_ARRAY ? list(json).all() : List.of();
      if (cells.size() != width) {
        throw visit.problem(
            "names %d columns, but has the row %s. Give each row a cell for each column."
                .formatted(width, Inferences.shorten(list)));
      }
      return cells;
    }
  }

  private static String object(List<String> keys, List<String> cells) {
    return IntStream.range(0, keys.size())
        .mapToObj(column -> keys.get(column) + ":" + cells.get(column))
        .collect(joining(",", "{", "}"));
  }

  private static InputStream pageByPage(int pageCount, IntFunction<Stream<String>> objects) {
    List<InputStream> pages =
        new AbstractList<>() {
          @Override
          public int size() {
            return pageCount;
          }

          @Override
          public InputStream get(int index) {
            return new ByteArrayInputStream(
                objects.apply(index).collect(joining()).getBytes(UTF_8));
          }
        };
    // Closing would make every page that is left, and none holds a resource.
    return CloseShieldInputStream.wrap(new SequenceInputStream(Collections.enumeration(pages)));
  }
}
