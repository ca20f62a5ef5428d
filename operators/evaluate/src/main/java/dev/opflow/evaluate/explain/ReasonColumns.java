package dev.opflow.evaluate.explain;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each row's main reasons as columns: {@code reason_1}, {@code reason_1_effect} and so on. */
final class ReasonColumns {
  private ReasonColumns() {}

  /** The schema with that many reasons at its end. Nothing learns from them. */
  static Schema after(Schema schema, int count) {
    Schema longer = schema;
    for (int place = 1; place <= count; place++) {
      longer = with(longer, "reason_" + place, ColumnType.TEXT);
      longer = with(longer, "reason_" + place + "_effect", ColumnType.NUMBER);
    }
    return longer;
  }

  static Table add(Table table, Model model, int count, Workers workers) {
    if (count == 0) {
      return table;
    }
    Probe probe = new Probe(model, workers);
    Replay reader = model.inputReader(table.schema());
    Reasons reasons = new Reasons(probe);
    Schema schema = after(table.schema(), count);
    List<String> names =
        schema.names().subList(table.schema().columns().size(), schema.columns().size());
    return table.transform(
        schema, rows -> rows.with(cells(reasons.effects(reader.apply(rows)), model, names)));
  }

  /** For a class, a reason speaks for it. For a number, it may push either way. */
  private static Map<String, Values> cells(double[][] effects, Model model, List<String> names) {
    boolean eitherWay = model.signature().task() == Task.NUMBERS;
    String[] inputs = model.inputs().stream().map(Input::name).toArray(String[]::new);
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int place = 0; place < names.size(); place += 2) {
      int[] codes = new int[effects.length];
      double[] sizes = new double[effects.length];
      for (int row = 0; row < effects.length; row++) {
        codes[row] = strongest(effects[row], eitherWay);
        sizes[row] = codes[row] == Texts.MISSING ? Double.NaN : effects[row][codes[row]];
        if (codes[row] != Texts.MISSING) {
          effects[row][codes[row]] = 0;
        }
      }
      cells.put(names.get(place), new Texts(codes, inputs));
      cells.put(names.get(place + 1), new Numbers(sizes));
    }
    return cells;
  }

  private static int strongest(double[] effects, boolean eitherWay) {
    int strongest = Texts.MISSING;
    double greatest = 0;
    for (int input = 0; input < effects.length; input++) {
      double strength = eitherWay ? Math.abs(effects[input]) : effects[input];
      if (strength > greatest) {
        greatest = strength;
        strongest = input;
      }
    }
    return strongest;
  }

  private static Schema with(Schema schema, String name, ColumnType type) {
    return schema.with(Column.of(schema.freshName(name), type).withRole(Role.IGNORED));
  }
}
