package dev.opflow.engine.cache;

import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.codec.PrimitiveArrays;
import dev.opflow.engine.codec.TextArrays;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Writes the cells of one result, batch by batch and column by column. Cells that the node passed
 * on unchanged are stored as their position among the inputs' cells, and so stay shared when read.
 */
final class RowsWriter {
  /** In place of a position: the content follows. */
  static final int NEW = -1;

  /**
   * Texts are copied three times on their way, which is quick while they fit the processor's cache.
   */
  private static final int TEXTS_AT_ONCE = 256;

  private final Result result;
  private final IdentityHashMap<HeldValues, Integer> positionsByHolder = new IdentityHashMap<>();

  /** Weak, so that cells may leave the heap while a large result is written. */
  private final Map<Values, Integer> positionsByValues = new WeakHashMap<>();

  private final IdentityHashMap<String[], Integer> dictionaries = new IdentityHashMap<>();
  private long bytesLeft;

  RowsWriter(Result result, Inputs<Product> inputs, long maxBytes) {
    this.result = result;
    this.bytesLeft = maxBytes;
    List<HeldValues> inputCells = cellsOf(inputs);
    for (int index = 0; index < inputCells.size(); index++) {
      int position = index;
      positionsByHolder.put(inputCells.get(position), position);
      inputCells
          .get(position)
          .ifAtHand()
          .ifPresent(values -> positionsByValues.put(values, position));
    }
  }

  /** The cells of all input tables, in the order that positions refer to. */
  static List<HeldValues> cellsOf(Inputs<Product> inputs) {
    return inputs.all().stream()
        .flatMap(product -> product.rows().stream())
        .flatMap(table -> table.batches().stream())
        .flatMap(batch -> batch.names().stream().map(batch::held))
        .toList();
  }

  /** False if the new cells pass the limit even without their texts, which only writing counts. */
  boolean mayFit() {
    long bytes = 0;
    for (Table table : result.tables().values()) {
      for (Batch batch : table.batches()) {
        for (String name : batch.names()) {
          HeldValues held = batch.held(name);
          long cellBytes = held.type() == ColumnType.TEXT ? Integer.BYTES : Long.BYTES;
          bytes += positionOf(held) == NEW ? batch.rowCount() * cellBytes : 0;
        }
      }
    }
    return bytes <= bytesLeft;
  }

  void writeTo(DataOutputStream out) throws IOException {
    out.writeUTF(result.summary().identity());
    for (Table table : result.tables().values()) {
      out.writeInt(table.batches().size());
      for (Batch batch : table.batches()) {
        write(batch, out);
      }
    }
  }

  private void write(Batch batch, DataOutputStream out) throws IOException {
    out.writeInt(batch.rowCount());
    for (String name : batch.names()) {
      int position = positionOf(batch.held(name));
      out.writeInt(position);
      if (position == NEW) {
        write(batch.values(name), out);
      }
    }
  }

  private void write(Values values, DataOutputStream out) throws IOException {
    switch (values) {
      case Numbers(double[] numbers) -> write(PrimitiveArrays.toBytes(numbers), out);
      case Longs(_, long[] longs) -> write(PrimitiveArrays.toBytes(longs), out);
      case Texts texts -> {
        write(PrimitiveArrays.toBytes(texts.codes()), out);
        writeDictionary(texts, out);
      }
    }
  }

  private void writeDictionary(Texts texts, DataOutputStream out) throws IOException {
    String[] dictionary = texts.dictionary();
    int index = dictionaries.getOrDefault(dictionary, NEW);
    out.writeInt(index);
    if (index != NEW) {
      return;
    }
    for (int start = 0; start < dictionary.length; start += TEXTS_AT_ONCE) {
      int end = Math.min(start + TEXTS_AT_ONCE, dictionary.length);
      out.writeBoolean(true);
      write(TextArrays.toBytes(Arrays.copyOfRange(dictionary, start, end)), out);
    }
    out.writeBoolean(false);
    if (HeldValues.sharesDictionary(texts)) {
      dictionaries.put(dictionary, dictionaries.size());
    }
  }

  private void write(byte[] bytes, DataOutputStream out) throws IOException {
    bytesLeft -= bytes.length;
    if (bytesLeft < 0) {
      throw new IOException("the result is too large for the cache");
    }
    CacheFolder.writeBytes(bytes, out);
  }

  /** An operator hands on a column as it is held, or else takes its values into a new batch. */
  private int positionOf(HeldValues held) {
    Integer position = positionsByHolder.get(held);
    return position != null ? position : held.ifAtHand().map(positionsByValues::get).orElse(NEW);
  }
}
