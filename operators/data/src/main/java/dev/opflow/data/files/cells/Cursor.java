package dev.opflow.data.files.cells;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk through a file, a piece at a time. */
public interface Cursor<T> extends Closeable {
  /** The next piece, or null at the end. */
  @Nullable T next() throws IOException;

  /** A walk through pieces that are in memory. */
  static <T> Cursor<T> over(List<T> pieces) {
    Iterator<T> rest = pieces.iterator();
    return new Cursor<>() {
      @Override
      public @Nullable T next() {
        return rest.hasNext() ? rest.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
