package dev.opflow.data.files.cells;

import java.io.IOException;

/** A table of untyped cells. Each walk gives the same blocks, of which there is at least one. */
public interface Source {
  /** Starts a walk. */
  Cursor<Block> open() throws IOException;
}
