package dev.opflow.data.files.cells;

import dev.opflow.api.ProblemException;

/** What a file may hold. Past a limit, reading stops at once. */
public final class Limits {
  /** As many columns as a sheet can have. */
  public static final int COLUMNS = 16_384;

  /** The longest row of a text file. */
  public static final int ROW_BYTES = 16 << 20;

  /** The most that a workbook may unpack to. */
  public static final long WORKBOOK_BYTES = 2L << 30;

  /** How many times its own size a compressed file may unpack to, once past {@link #FREE_BYTES}. */
  public static final int UNPACKING_RATIO = 200;

  /** The size up to which a compressed file may always unpack. */
  public static final long FREE_BYTES = 256L << 20;

  /** The cells that planning looks at. */
  public static final int PREVIEW_CELLS = 250_000;

  private Limits() {}

  /** The refusal of a row with more than {@link #COLUMNS} cells. */
  public static ProblemException tooManyColumns(String place) {
    return new ProblemException(
        "path",
        "There are more than %d columns in %s, which is the most that can be read."
            .formatted(COLUMNS, place));
  }

  /** Refuses a compressed file of that size once it has unpacked to too much. */
  public static void checkUnpacked(long packedBytes, long unpackedBytes) {
    if (unpackedBytes > Math.max(FREE_BYTES, UNPACKING_RATIO * packedBytes)) {
      throw new ProblemException(
          "path",
          "The file unpacks to more than %d MB and over %d times its size, which is the limit. If it is sound, unpack it or save it as CSV, and read that."
              .formatted(FREE_BYTES >> 20, UNPACKING_RATIO));
    }
  }
}
