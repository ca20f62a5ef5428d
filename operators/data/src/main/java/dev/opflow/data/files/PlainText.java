package dev.opflow.data.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import java.util.Arrays;

/** Text that any program reads right without a byte-order mark. */
final class PlainText {
  private PlainText() {}

  /** Whether it names all these columns. */
  static boolean names(Schema schema) {
    return schema.names().stream().allMatch(PlainText::is);
  }

  /** Whether it is the only text in these rows. */
  static boolean fills(Batch rows) {
    return rows.names().stream()
        .filter(name -> rows.held(name).type() == ColumnType.TEXT)
        .map(name -> ((Texts) rows.values(name)).lookUp(text -> is(text) ? 0 : 1))
        .flatMapToInt(Arrays::stream)
        .noneMatch(answer -> answer == 1);
  }

  private static boolean is(String text) {
    for (byte letter : text.getBytes(UTF_8)) {
      // A byte beyond ASCII is negative.
      if (letter > '~' || (letter < ' ' && letter != '\t' && letter != '\r' && letter != '\n')) {
        return false;
      }
    }
    return true;
  }
}
