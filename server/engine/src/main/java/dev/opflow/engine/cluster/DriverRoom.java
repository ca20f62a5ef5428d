package dev.opflow.engine.cluster;

import dev.opflow.api.memory.Memory;
import dev.opflow.api.view.Wording;

/** Refuses to bring more cells from the cluster than fit on the driver, and names the remedy. */
public final class DriverRoom {
  private DriverRoom() {}

  /** For a node that runs on the driver. */
  public static void requireForTable(long rows, int columns) {
    require("This node needs its whole table on one machine. ", rows, columns);
  }

  /** For a node that runs on the cluster, and fetches some columns. */
  static void requireForColumns(long rows, int columns) {
    require("", rows, columns);
  }

  private static void require(String reason, long rows, int columns) {
    Memory.require(
        rows * columns * Double.BYTES,
        "%sBringing %s of %s to the driver"
            .formatted(reason, Wording.count(columns, "column"), Wording.count(rows, "row")));
  }
}
