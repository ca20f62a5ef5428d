package dev.opflow.data.duck;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;

/**
 * A streamed result that fails midway just ends, and the driver keeps its check for that hidden.
 */
final class LateFailure {
  private static final Method CHECK = hiddenCheck();

  private LateFailure() {}

  /** Throws what ended the result early, if something did. */
  static void check(DuckDBChunkedResult result) throws SQLException {
    try {
      CHECK.invoke(result);
    } catch (InvocationTargetException wrapped) {
      throw wrapped.getCause() instanceof SQLException failure
          ? failure
          : new SQLException(wrapped);
    } catch (IllegalAccessException failure) {
      throw new LinkageError("the DuckDB driver's check is out of reach", failure);
    }
  }

  private static Method hiddenCheck() {
    try {
      Method check = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      check.setAccessible(true);
      return check;
    } catch (NoSuchMethodException failure) {
      throw new LinkageError("this DuckDB driver reports failures in another way", failure);
    }
  }
}
