package dev.opflow.prepare.fitting;

import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Categories, numbered from 0. Two more codes follow theirs: one for any other value, and one for
 * an empty cell.
 */
public record Vocabulary(Map<String, Integer> codes) {
  /** These categories, of which none repeats, in this order. */
  public static Vocabulary of(Collection<String> categories) {
    Map<String, Integer> codes = LinkedHashMap.newLinkedHashMap(categories.size());
    categories.forEach(category -> codes.put(category, codes.size()));
    return new Vocabulary(codes);
  }

  /** The code of a value. */
  public int codeOf(String value) {
    Integer code = codes.get(value);
    return code == null ? other() : code;
  }

  /** The code of a value that is not one of the categories. */
  public int other() {
    return codes.size();
  }

  /** The code of an empty cell. */
  public int missing() {
    return codes.size() + 1;
  }

  /** The number of codes, with those two. */
  public int size() {
    return codes.size() + 2;
  }

  /** The code of each cell, in ONNX operators. */
  public Tensor encode(ColumnName column, OnnxRows rows) {
    List<String> categories =
        codes.keySet().stream().sorted(Comparator.comparing(codes::get)).toList();
    return rows.indexAmong(column, categories, other(), missing());
  }

  /** The code of each cell. */
  public int[] encode(Values values) {
    int[] encoded = Texts.from(values).lookUp(this::codeOf);
    int missing = missing();
    for (int row = 0; row < encoded.length; row++) {
      encoded[row] = encoded[row] == Texts.MISSING ? missing : encoded[row];
    }
    return encoded;
  }
}
