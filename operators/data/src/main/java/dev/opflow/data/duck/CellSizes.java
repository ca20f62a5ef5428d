package dev.opflow.data.duck;

import dev.opflow.api.view.Wording;
import java.sql.Connection;
import java.sql.SQLException;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/**
 * Limits the functions that make a list or a text as long as they are told to. DuckDB's memory
 * limit does not cover cells, so each such function is hidden by a macro that first checks the
 * length.
 */
public final class CellSizes {
  private static final int MAX_ITEMS = 1_000_000;

  /** DuckDB computes 2,048 cells at a time. */
  private static final int MAX_ITEMS_AT_ONCE = 50_000_000;

  /** What a failure says where a limit is passed. */
  public static final String REFUSAL =
      "It asks for lists or texts that are too long. The limit is %s in one cell, and %s in 2,048 rows."
          .formatted(Wording.count(MAX_ITEMS, "item"), Wording.count(MAX_ITEMS_AT_ONCE, "item"));

  /**
   * The check stands inside an argument, since DuckDB works out a constant call on its own. No
   * parameter has a type, with which a macro fails in a lateral join. A quoted argument takes the
   * type of its peer, as it would take that of the parameter.
   */
  private static final String FILLERS =
      """
      CREATE MACRO opflow_typed(argument, items, peer) AS
        CASE WHEN opflow_fits(coalesce(TRY_CAST(items AS DOUBLE), 0)) THEN argument ELSE peer END;
      CREATE MACRO opflow_checked(argument, items) AS opflow_typed(argument, items, 0::INTEGER);
      CREATE MACRO opflow_number(x) AS coalesce(
        TRY_CAST(x AS DOUBLE), epoch(TRY_CAST(x AS TIMESTAMP)), epoch(TRY_CAST(x AS INTERVAL)));
      CREATE MACRO repeat(string, count) AS
        system.main.repeat(string, opflow_checked(count, count::DOUBLE * len(string::VARCHAR)));
      CREATE MACRO bitstring(bitstring, length) AS
        system.main.bitstring(bitstring, opflow_checked(length, length))
      """;

  private static final String PAD =
      """
      CREATE MACRO %1$s(string, count, character) AS
        system.main.%1$s(string, opflow_checked(count, count), character)
      """;

  private static final String RESIZE =
      """
      CREATE MACRO %1$s(list, size) AS system.main.%1$s(list, opflow_checked(size, size)),
        (list, size, value) AS system.main.%1$s(list, opflow_checked(size, size), value)
      """;

  /** The functions of these names after FROM stay as they are: their rows come a few at a time. */
  private static final String SERIES =
      """
      CREATE MACRO %1$s(stop) AS system.main.%1$s(opflow_checked(stop, stop)),
        (start, stop) AS system.main.%1$s(start, opflow_checked(stop, stop::DOUBLE - start::DOUBLE)),
        (start, stop, step) AS system.main.%1$s(
          opflow_typed(start, (opflow_number(stop) - opflow_number(start)) / opflow_number(step), stop),
          stop, step)
      """;

  private CellSizes() {}

  /** The statements that set the limits for all of an engine's sessions. */
  public static String macros() {
    return String.join(
        ";",
        FILLERS,
        PAD.formatted("lpad"),
        PAD.formatted("rpad"),
        RESIZE.formatted("list_resize"),
        RESIZE.formatted("array_resize"),
        SERIES.formatted("range"),
        SERIES.formatted("generate_series"));
  }

  static void register(Connection connection) throws SQLException {
    try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
      builder
          .withName("opflow_fits")
          .withParameter(DuckDBColumnType.DOUBLE)
          .withReturnType(DuckDBColumnType.BOOLEAN)
          .withVectorizedFunction(CellSizes::requireRoom)
          .register(connection);
    }
  }

  private static void requireRoom(DuckDBDataChunkReader lengths, DuckDBWritableVector fits) {
    double total = 0;
    for (int row = 0; row < lengths.rowCount(); row++) {
      double asked = lengths.vector(0).getDouble(row, 0);
      // A series with a step of 0 has an infinite length here, and is empty in DuckDB.
      double length = Double.isFinite(asked) ? Math.max(0, asked) : 0;
      total += length;
      if (length > MAX_ITEMS || total > MAX_ITEMS_AT_ONCE) {
        throw new IllegalArgumentException(REFUSAL);
      }
      fits.setBoolean(row, true);
    }
  }
}
