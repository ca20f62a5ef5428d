package dev.opflow.engine.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.Workers;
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
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells of one result, batch by batch and column by column. Cells that the node passed on
 * unchanged are stored as their position among the inputs' cells, and so stay shared when read.
 */
final class RowsFile {
  private static final int NEW = -1;

  private final List<Values> inputCells = new ArrayList<>();

  RowsFile(Inputs<Product> inputs) {
    inputs.all().stream()
        .flatMap(product -> product.rows().stream())
        .flatMap(table -> table.batches().stream())
        .forEach(batch -> batch.names().forEach(name -> inputCells.add(batch.values(name))));
  }

  void write(Result result, DataOutputStream out) throws IOException {
    IdentityHashMap<Object, Integer> positions = new IdentityHashMap<>();
    IntStream.range(0, inputCells.size())
        .forEach(index -> positions.put(inputCells.get(index), index));
    IdentityHashMap<Object, Integer> dictionaries = new IdentityHashMap<>();
    out.writeUTF(result.summary().identity());
    for (Table table : result.tables().values()) {
      out.writeInt(table.batches().size());
      for (Batch batch : table.batches()) {
        out.writeInt(batch.rowCount());
        for (String name : batch.names()) {
          int position = positions.getOrDefault(batch.values(name), NEW);
          out.writeInt(position);
          if (position == NEW) {
            writeValues(batch.values(name), dictionaries, out);
          }
        }
      }
    }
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
    Map<String, Values> cells = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      int position = in.readInt();
      cells.put(
          column.name(),
          position == NEW ? readValues(column.type(), dictionaries, in) : inputCells.get(position));
    }
    return Batch.of(rowCount, cells);
  }

  private static void writeValues(
      Values values, IdentityHashMap<Object, Integer> dictionaries, DataOutputStream out)
      throws IOException {
    switch (values) {
      case Numbers(double[] numbers) -> writeArray(numbers, out);
      case Longs(_, long[] longs) -> writeArray(longs, out);
      case Texts(int[] codes, String[] dictionary) -> {
        writeArray(codes, out);
        out.writeInt(dictionaries.getOrDefault(dictionary, NEW));
        if (dictionaries.putIfAbsent(dictionary, dictionaries.size()) == null) {
          writeArray(Stream.of(dictionary).mapToInt(String::length).toArray(), out);
          CacheFolder.writeBytes(String.join("", dictionary).getBytes(UTF_8), out);
        }
      }
    }
  }

  private static Values readValues(ColumnType type, List<String[]> dictionaries, DataInputStream in)
      throws IOException {
    return switch (type) {
      case NUMBER -> new Numbers((double[]) readArray(double.class, in));
      case TEXT -> new Texts((int[]) readArray(int.class, in), readDictionary(dictionaries, in));
      default -> new Longs(type, (long[]) readArray(long.class, in));
    };
  }

  private static String[] readDictionary(List<String[]> dictionaries, DataInputStream in)
      throws IOException {
    int index = in.readInt();
    if (index != NEW) {
      return dictionaries.get(index);
    }
    int[] lengths = (int[]) readArray(int.class, in);
    String joined = new String(CacheFolder.readBytes(in), UTF_8);
    String[] dictionary = new String[lengths.length];
    int start = 0;
    for (int code = 0; code < lengths.length; code++) {
      dictionary[code] = joined.substring(start, start + lengths[code]);
      start += lengths[code];
    }
    dictionaries.add(dictionary);
    return dictionary;
  }

  private static void writeArray(Object array, DataOutputStream out) throws IOException {
    CacheFolder.writeBytes(PrimitiveArrays.toBytes(array), out);
  }

  private static Object readArray(Class<?> itemType, DataInputStream in) throws IOException {
    return PrimitiveArrays.fromBytes(CacheFolder.readBytes(in), itemType);
  }
}
