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
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;

/** Keeps cells as bytes in mapped files, and turns them into arrays again at each reading. */
public final class OverflowFiles implements Overflow {
  private final DiskSpace space;

  /** Files in that folder, of at most that many bytes in all. */
  public OverflowFiles(Path folder, long maxBytes) {
    this.space = new DiskSpace(folder, maxBytes);
  }

  @Override
  public Stored store(Values values) {
    return switch (values) {
      case Numbers(double[] numbers) -> new StoredNumbers(write(numbers));
      case Longs(ColumnType type, long[] longs) -> new StoredLongs(type, write(longs));
      case Texts texts -> new StoredTexts(write(texts.codes()), dictionaryOf(texts));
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

  private ByteBuffer write(Object array) {
    return space.append(PrimitiveArrays.toBytes(array)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private record StoredNumbers(ByteBuffer bytes) implements Stored {
    @Override
    public Values get() {
      return new Numbers((double[]) PrimitiveArrays.fromBytes(bytes, double.class));
    }

    @Override
    public Values take(int[] rows) {
      double[] taken = new double[rows.length];
      Arrays.setAll(taken, i -> rows[i] < 0 ? Double.NaN : bytes.getDouble(rows[i] * Double.BYTES));
      return new Numbers(taken);
    }
  }

  private record StoredLongs(ColumnType type, ByteBuffer bytes) implements Stored {
    @Override
    public Values get() {
      return new Longs(type, (long[]) PrimitiveArrays.fromBytes(bytes, long.class));
    }

    @Override
    public Values take(int[] rows) {
      long[] taken = new long[rows.length];
      Arrays.setAll(taken, i -> rows[i] < 0 ? Longs.MISSING : bytes.getLong(rows[i] * Long.BYTES));
      return new Longs(type, taken);
    }
  }

  private record StoredTexts(ByteBuffer codes, Supplier<String[]> dictionary) implements Stored {
    @Override
    public Values get() {
      return new Texts((int[]) PrimitiveArrays.fromBytes(codes, int.class), dictionary.get());
    }

    @Override
    public Values take(int[] rows) {
      return get().take(rows);
    }
  }
}
