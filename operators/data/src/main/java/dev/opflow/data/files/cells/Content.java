package dev.opflow.data.files.cells;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A table in a file, whose columns are known. */
public interface Content {
  /** The columns. */
  Schema schema();

  /** Hands over the rows in order, in batches of any size. */
  void forEach(Consumer<Batch> take) throws IOException;

  /** All rows at once. */
  default List<Batch> batches() throws IOException {
    List<Batch> batches = new ArrayList<>();
    forEach(batches::add);
    return batches;
  }

  /** All rows at once, with at least these columns. A format may spare itself the others. */
  default List<Batch> batches(Schema wanted) throws IOException {
    return batches();
  }
}
