package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.memory.Memory;
import dev.opflow.api.table.Batch;
import dev.opflow.data.duck.CellSizes;
import dev.opflow.data.duck.Duck;
import dev.opflow.data.duck.Session;
import java.util.List;
import java.util.Set;

/**
 * The DuckDB in which users' SQL runs. It opens no file and changes no setting. Each query runs on
 * its caller's thread alone, so that row order and sums are the same from run to run.
 */
final class Sandbox {
  static final Duck DUCK =
      new Duck(
          List.of(
              CellSizes.macros(),
              "SET GLOBAL threads = 1",
              "SET GLOBAL memory_limit = '%d bytes'".formatted(Memory.NODE_LIMIT),
              "SET GLOBAL error_on_division_by_zero = false",
              "SET GLOBAL enable_external_access = false",
              "SET GLOBAL lock_configuration = true"));

  /** Words that stand for the clock or the connection, where no column has their name. */
  static final Set<String> SPECIAL_WORDS =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp",
          "current_catalog",
          "current_schema");

  private Sandbox() {}

  /** Whether a function's result may depend on more than its arguments. */
  static boolean isUnsteady(String function, int argumentCount) {
    return Unsteady.FUNCTIONS.contains(function) || (function.equals("age") && argumentCount == 1);
  }

  /** The one text that a query of ours gives. */
  static String ask(String query) {
    try (Session session = DUCK.connect(Workers.SERIAL)) {
      Batch answer = session.query(query).batches().getFirst();
      return requireNonNull(answer.values(answer.names().getFirst()).text(0));
    }
  }

  /** Asked of DuckDB on first use. It marks neither macros nor the local clock, so we add those. */
  private static final class Unsteady {
    static final Set<String> FUNCTIONS =
        Set.of(
            ask("""
                SELECT string_agg(DISTINCT function_name, ' ') FROM duckdb_functions()
                WHERE function_name <> 'error' AND (
                  stability <> 'CONSISTENT'
                  OR regexp_matches(function_name, '^current_|^json_serialize_plan$')
                  OR regexp_matches(macro_definition, 'current_|duckdb_|pragma_|sleep'))
                """)
                .split(" "));
  }
}
