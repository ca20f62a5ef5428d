package dev.opflow.data.duck;

import java.sql.SQLException;

/** DuckDB refused a statement. A caller that knows the cause tells the user in its own words. */
public final class DuckException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DuckException(SQLException cause) {
    super(cause.getMessage(), cause);
  }

  /** DuckDB's own words, such as {@code Binder Error: Referenced column "x" not found}. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
