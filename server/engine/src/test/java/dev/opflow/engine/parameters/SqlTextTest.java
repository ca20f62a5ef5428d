package dev.opflow.engine.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.flow.Parameter;
import dev.opflow.engine.flow.ParameterType;
import dev.opflow.engine.json.Json;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SqlTextTest {
  @Test
  void aValueIsOneLiteralWhateverStandsBeforeIt() {
    assertThat(sql("name = ", ParameterType.TEXT, "O'Hara")).isEqualTo("name = ('O''Hara')");
    assertThat(sql("1-", ParameterType.NUMBER, -1.5)).isEqualTo("1-(-1.5)");
    assertThat(sql("x", ParameterType.INTEGER, 1e3)).isEqualTo("x 1000 ");
    assertThat(sql("x", ParameterType.DATE, "2024-02-01")).isEqualTo("x date('2024-02-01')");
    assertThat(sql("", ParameterType.COLUMN, "a\"b")).isEqualTo(" \"a\"\"b\" ");
  }

  @Test
  void aParameterInsideQuotesOrACommentIsRefused() {
    for (String code :
        List.of("'", "'it''s ", "\"", "`", "-- ", "/* /* */", "$$", "$a$ $$ ", "E'\\'", "e'''")) {
      assertThatThrownBy(() -> sql("x = " + code, ParameterType.TEXT, "v"), code)
          .hasMessageContaining("inside quotes or a comment");
    }
  }

  @Test
  void aParameterAfterClosedQuotesAndCommentsIsTaken() {
    for (String code :
        List.of("'it''s'", "'\\'", "\"'\"", "-- '\n", "/* ' */", "$$'$$", "E'\\''", "date'\\'")) {
      assertThat(sql(code, ParameterType.TEXT, "v")).isEqualTo(code + "('v')");
    }
  }

  private static String sql(String code, ParameterType type, Object value) {
    SqlText sql = new SqlText();
    sql.addCode(code);
    sql.addValue(new Parameter("p", type, "", "", List.of(), Optional.empty()), Json.tree(value));
    return sql.toString();
  }
}
