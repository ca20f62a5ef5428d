package dev.opflow.engine.overflow;

import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.memory.Overflow;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.codec.PrimitiveArrays;
import dev.opflow.engine.codec.TextArrays;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Keeps cells as bytes in mapped files, and turns them into arrays again at each reading. */
public final class OverflowFiles implements Overflow {
  private final DiskSpace space;

  /** Files in that folder, of at most that many bytes in all. */
  public OverflowFiles(Path folder, long maxBytes) {
    this.space = new DiskSpace(folder, maxBytes);
  }

  @Override
  public Supplier<Values> store(Values values) {
    return switch (values) {
      case Numbers(double[] numbers) -> {
        ByteBuffer stored = space.append(PrimitiveArrays.toBytes(numbers));
        yield () -> new Numbers((double[]) PrimitiveArrays.fromBytes(stored, double.class));
      }
      case Longs(ColumnType type, long[] longs) -> {
        ByteBuffer stored = space.append(PrimitiveArrays.toBytes(longs));
        yield () -> new Longs(type, (long[]) PrimitiveArrays.fromBytes(stored, long.class));
      }
      case Texts texts -> {
        ByteBuffer codes = space.append(PrimitiveArrays.toBytes(texts.codes()));
        Supplier<String[]> dictionary = dictionaryOf(texts);
        yield () ->
            new Texts((int[]) PrimitiveArrays.fromBytes(codes, int.class), dictionary.get());
      }
    };
  }

  @Override
  public ByteBuffer map(int bytes) {
    return space.map(bytes);
  }

  private Supplier<String[]> dictionaryOf(Texts texts) {
    String[] dictionary = texts.dictionary();
    if (HeldValues.sharesDictionary(texts)) {
      return () -> dictionary;
    }
    ByteBuffer stored = space.append(TextArrays.toBytes(dictionary));
    return () -> TextArrays.fromBytes(stored);
  }
}
