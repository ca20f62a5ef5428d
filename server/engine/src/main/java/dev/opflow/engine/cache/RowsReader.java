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
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@link RowsWriter} wrote, given the same inputs. */
final class RowsReader {
  private final List<HeldValues> inputCells;
  private final DataInputStream in;
  private final Workers workers;
  private final List<String[]> dictionaries = new ArrayList<>();

  RowsReader(Inputs<Product> inputs, DataInputStream in, Workers workers) {
    this.inputCells = RowsWriter.cellsOf(inputs);
    this.in = in;
    this.workers = workers;
  }

  Result read(Summary summary) throws IOException {
    if (!in.readUTF().equals(summary.identity())) {
      throw new IOException("the rows belong to another run of a volatile node");
    }
    Map<String, Product> products = new LinkedHashMap<>();
    for (Map.Entry<String, Summary.TableFacts> entry : summary.tables().entrySet()) {
      products.put(entry.getKey(), new Product.OfTable(readTable(entry.getValue().schema())));
    }
    summary.models().forEach((port, model) -> products.put(port, new Product.OfModel(model)));
    return new Result(summary, products);
  }

  private Table readTable(Schema schema) throws IOException {
    List<Batch> batches = new ArrayList<>();
    for (int remaining = in.readInt(); remaining > 0; remaining--) {
      batches.add(readBatch(schema));
    }
    return Table.of(schema, batches, Workers.SERIAL);
  }

  private Batch readBatch(Schema schema) throws IOException {
    int rowCount = in.readInt();
    Map<String, HeldValues> cells = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      workers.checkCancelled();
      int position = in.readInt();
      cells.put(
          column.name(),
          position == RowsWriter.NEW
              ? HeldValues.of(readValues(column.type()))
              : inputCells.get(position));
    }
    return Batch.holding(rowCount, cells);
  }

  private Values readValues(ColumnType type) throws IOException {
    return switch (type) {
      case NUMBER -> new Numbers((double[]) readArray(double.class));
      case TEXT -> readTexts();
      default -> new Longs(type, (long[]) readArray(long.class));
    };
  }

  private Texts readTexts() throws IOException {
    int[] codes = (int[]) readArray(int.class);
    int index = in.readInt();
    if (index != RowsWriter.NEW) {
      return new Texts(codes, dictionaries.get(index));
    }
    Texts texts = new Texts(codes, readDictionary());
    if (HeldValues.sharesDictionary(texts)) {
      dictionaries.add(texts.dictionary());
    }
    return texts;
  }

  private String[] readDictionary() throws IOException {
    List<String> texts = new ArrayList<>();
    while (in.readBoolean()) {
      workers.checkCancelled();
      Collections.addAll(texts, TextArrays.fromBytes(ByteBuffer.wrap(CacheFolder.readBytes(in))));
    }
    return texts.toArray(String[]::new);
  }

  private Object readArray(Class<?> itemType) throws IOException {
    return PrimitiveArrays.fromBytes(CacheFolder.readBytes(in), itemType);
  }
}
