package dev.opflow.engine.cache;

import dev.opflow.api.Workers;
import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.codec.PrimitiveArrays;
import dev.opflow.engine.codec.TextArrays;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.ToIntFunction;

/**
 * The cells of one result, batch by batch and column by column. Cells that the node passed on
 * unchanged are stored as their position among the inputs' cells, and so stay shared when read.
 */
final class RowsFile {
  private static final int NEW = -1;

  private final List<HeldValues> inputCells = new ArrayList<>();

  RowsFile(Inputs<Product> inputs) {
    inputs.all().stream()
        .flatMap(product -> product.rows().stream())
        .flatMap(table -> table.batches().stream())
        .forEach(batch -> batch.names().forEach(name -> inputCells.add(batch.held(name))));
  }

  void write(Result result, DataOutputStream out) throws IOException {
    ToIntFunction<HeldValues> positions = positions();
    IdentityHashMap<Object, Integer> dictionaries = new IdentityHashMap<>();
    out.writeUTF(result.summary().identity());
    for (Table table : result.tables().values()) {
      out.writeInt(table.batches().size());
      for (Batch batch : table.batches()) {
        out.writeInt(batch.rowCount());
        for (String name : batch.names()) {
          int position = positions.applyAsInt(batch.held(name));
          out.writeInt(position);
          if (position == NEW) {
            writeValues(batch.values(name), dictionaries, out);
          }
        }
      }
    }
  }

  /** Roughly the size of the file for a result. */
  long bytes(Result result) {
    ToIntFunction<HeldValues> positions = positions();
    long cells = 0;
    for (Table table : result.tables().values()) {
      for (Batch batch : table.batches()) {
        for (String name : batch.names()) {
          cells += positions.applyAsInt(batch.held(name)) == NEW ? batch.rowCount() : 0;
        }
      }
    }
    return cells * Double.BYTES;
  }

  /** An operator hands on a column as it is held, or else takes its values into a new batch. */
  private ToIntFunction<HeldValues> positions() {
    IdentityHashMap<HeldValues, Integer> byHolder = new IdentityHashMap<>();
    Map<Values, Integer> byValues = new WeakHashMap<>();
    for (int index = 0; index < inputCells.size(); index++) {
      int position = index;
      HeldValues held = inputCells.get(position);
      byHolder.put(held, position);
      held.ifAtHand().ifPresent(values -> byValues.put(values, position));
    }
    return held -> byHolder.getOrDefault(held, held.ifAtHand().map(byValues::get).orElse(NEW));
  }

  Result read(Summary summary, DataInputStream in) throws IOException {
    if (!in.readUTF().equals(summary.identity())) {
      throw new IOException("the rows belong to another run of a volatile node");
    }
    Map<String, Product> products = new LinkedHashMap<>();
    List<String[]> dictionaries = new ArrayList<>();
    for (Map.Entry<String, Summary.TableFacts> entry : summary.tables().entrySet()) {
      Schema schema = entry.getValue().schema();
      List<Batch> batches = new ArrayList<>();
      for (int remaining = in.readInt(); remaining > 0; remaining--) {
        batches.add(readBatch(schema, dictionaries, in));
      }
      products.put(entry.getKey(), new Product.OfTable(Table.of(schema, batches, Workers.SERIAL)));
    }
    summary.models().forEach((port, model) -> products.put(port, new Product.OfModel(model)));
    return new Result(summary, products);
  }

  private Batch readBatch(Schema schema, List<String[]> dictionaries, DataInputStream in)
      throws IOException {
    int rowCount = in.readInt();
    Map<String, HeldValues> cells = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      int position = in.readInt();
      cells.put(
          column.name(),
          position == NEW
              ? HeldValues.of(readValues(column.type(), dictionaries, in))
              : inputCells.get(position));
    }
    return Batch.holding(rowCount, cells);
  }

  private static void writeValues(
      Values values, IdentityHashMap<Object, Integer> dictionaries, DataOutputStream out)
      throws IOException {
    switch (values) {
      case Numbers(double[] numbers) -> writeArray(numbers, out);
      case Longs(_, long[] longs) -> writeArray(longs, out);
      case Texts texts -> {
        String[] dictionary = texts.dictionary();
        writeArray(texts.codes(), out);
        int index = dictionaries.getOrDefault(dictionary, NEW);
        out.writeInt(index);
        if (index == NEW) {
          CacheFolder.writeBytes(TextArrays.toBytes(dictionary), out);
          if (HeldValues.sharesDictionary(texts)) {
            dictionaries.put(dictionary, dictionaries.size());
          }
        }
      }
    }
  }

  private static Values readValues(ColumnType type, List<String[]> dictionaries, DataInputStream in)
      throws IOException {
    return switch (type) {
      case NUMBER -> new Numbers((double[]) readArray(double.class, in));
      case TEXT -> readTexts(dictionaries, in);
      default -> new Longs(type, (long[]) readArray(long.class, in));
    };
  }

  private static Texts readTexts(List<String[]> dictionaries, DataInputStream in)
      throws IOException {
    int[] codes = (int[]) readArray(int.class, in);
    int index = in.readInt();
    if (index != NEW) {
      return new Texts(codes, dictionaries.get(index));
    }
    Texts texts =
        new Texts(codes, TextArrays.fromBytes(ByteBuffer.wrap(CacheFolder.readBytes(in))));
    if (HeldValues.sharesDictionary(texts)) {
      dictionaries.add(texts.dictionary());
    }
    return texts;
  }

  private static void writeArray(Object array, DataOutputStream out) throws IOException {
    CacheFolder.writeBytes(PrimitiveArrays.toBytes(array), out);
  }

  private static Object readArray(Class<?> itemType, DataInputStream in) throws IOException {
    return PrimitiveArrays.fromBytes(CacheFolder.readBytes(in), itemType);
  }
}
