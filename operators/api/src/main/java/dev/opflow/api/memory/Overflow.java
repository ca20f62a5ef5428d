package dev.opflow.api.memory;

import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/** Room on disk for what the heap has no room for. It is freed once nothing refers to it. */
public interface Overflow {
  /**
   * Stores cells, and gives the way to read them again.
   *
   * @throws dev.opflow.api.ProblemException if there is no room
   */
  Stored store(Values values);

  /**
   * Zeros in a file that is mapped into memory.
   *
   * @throws dev.opflow.api.ProblemException if there is no room
   */
  ByteBuffer map(int bytes);

  /** Cells on disk. Each call reads them anew. */
  interface Stored extends Supplier<Values> {
    /** As {@link Values#take}, without reading the other rows. */
    Values take(int[] rows);
  }
}
