package dev.opflow.data.sql;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Schema;
import dev.opflow.data.sql.Probation.Kind;
import dev.opflow.testkit.Tables;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** No text here takes more than 2 GB, so that a limit that fails does the machine no harm. */
class ProbationTest {
  private static final Map<String, Schema> TABLES =
      Map.of("input", Tables.of("city,price", "Oslo,1").schema());

  private static void check(Kind kind, String text) {
    Probation.require(kind, new UserSql("text", text), TABLES);
  }

  @Test
  void aPatternThatOnlyTracingWorksOutIsCheckedToo() {
    String query =
        "WITH unused AS (SELECT COLUMNS(printf('%600000000d', 1)) FROM input) FROM input";
    assertThatThrownBy(() -> check(Kind.QUERY, query))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("512 MB");
  }

  @Test
  void aConstantThatDoublesIsRefusedAndTheNextTextsAreStillChecked() {
    String doubling = "hex(".repeat(29) + "'x'" + ")".repeat(29);
    assertThatThrownBy(() -> check(Kind.EXPRESSION, "len(%s)".formatted(doubling)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("512 MB");
    assertThatThrownBy(() -> check(Kind.QUERY, "SELECT len(printf('%600000000d', 1)) FROM input"))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("512 MB");

    assertThatCode(
            () -> {
              check(Kind.EXPRESSION, "upper(city) || price");
              check(Kind.QUERY, "SELECT city, sum(price) FROM input GROUP BY city");
              check(Kind.QUERY, "SELECT mistakes, are found later");
            })
        .doesNotThrowAnyException();
  }
}
