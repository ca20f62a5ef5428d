package dev.opflow.data.files.json;

import dev.opflow.api.table.TidyText;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.CellsBuilder;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Walks through JSON objects. Nested keys become columns such as address.city; lists stay JSON. */
final class JsonRows implements Cursor<Block> {
  private final JsonParser json;
  private final boolean endsWithList;
  private final Visit visit;
  private final Provenance provenance;
  private final Key root = new Key("");
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  /** For each column, the last record that gave it a value. */
  private long[] lastRecords = new long[16];

  private long record;
  private boolean isInList;
  private boolean isOver;

  /** A key at some depth, with those that were seen below it. */
  private static final class Key {
    final String name;
    final Map<String, Key> children = new HashMap<>();
    int column = -1;

    Key(String name) {
      this.name = name;
    }

    Key child(String key) {
      Key child = children.get(key);
      if (child == null) {
        child = new Key((name.isEmpty() ? "" : name + ".") + TidyText.of(key));
        children.put(key, child);
      }
      return child;
    }
  }

  /** The rows of the list that the parser has just entered, or else those of the whole file. */
  JsonRows(JsonParser json, boolean isInList, Visit visit) {
    this.json = json;
    this.endsWithList = isInList;
    this.isInList = isInList;
    this.visit = visit;
    this.provenance = new Provenance("record", visit.label(), Provenance.Habit.POINT);
  }

  @Override
  public @Nullable Block next() {
    CellsBuilder cells = new CellsBuilder();
    try {
      while (!isOver && !cells.isFull(visit)) {
        advance(cells);
      }
    } catch (JacksonException failure) {
      throw JsonFile.explain(failure, visit);
    }
    if (columns.isEmpty() && isOver) {
      throw visit.problem("holds no table: it has no object with a key.");
    }
    return cells.rowCount() == 0
        ? null
        : new Block(provenance, List.copyOf(columns.keySet()), Set.of(), cells.build());
  }

  @Override
  public void close() {
    json.close();
  }

  private void advance(CellsBuilder cells) {
    JsonToken token = json.nextToken();
    if (token == null || token == JsonToken.END_ARRAY) {
      isOver = token == null || endsWithList;
      isInList = false;
    } else if (token == JsonToken.START_ARRAY && !isInList) {
      isInList = true;
    } else if (token == JsonToken.START_OBJECT) {
      record++;
      readObject(root, cells);
      cells.endRow(record, false);
    } else {
      throw visit.problem(
          "has something other than an object in line %d, column %d. Each row must look like {\"name\": value}."
              .formatted(
                  json.currentTokenLocation().getLineNr(),
                  json.currentTokenLocation().getColumnNr()));
    }
  }

  private void readObject(Key parent, CellsBuilder cells) {
    for (String name; (name = json.nextName()) != null; ) {
      Key key = parent.child(name);
      switch (json.nextToken()) {
        case START_OBJECT -> readObject(key, cells);
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
            cells.number(
                column(key),
                json.getStringCharacters(),
                json.getStringOffset(),
                json.getStringLength());
        case START_ARRAY -> cells.text(column(key), JsonText.of(json));
        case VALUE_NULL -> {
          if (key.children.isEmpty()) {
            cells.text(column(key), "");
          }
        }
        default -> cells.text(column(key), json.getString());
      }
    }
  }

  private int column(Key key) {
    if (key.column < 0) {
      key.column =
          columns.computeIfAbsent(key.name.isEmpty() ? "column_1" : key.name, _ -> columns.size());
      if (columns.size() > Limits.COLUMNS) {
        throw Limits.tooManyColumns(provenance.place(record));
      } else if (columns.size() > lastRecords.length) {
        lastRecords = Arrays.copyOf(lastRecords, 2 * lastRecords.length);
      }
    }
    if (lastRecords[key.column] == record) {
      throw visit.problem(
          "has the key %s twice in record %d, in line %d. Rename one of them."
              .formatted(
                  Inferences.quote(key.name), record, json.currentTokenLocation().getLineNr()));
    }
    lastRecords[key.column] = record;
    return key.column;
  }
}
