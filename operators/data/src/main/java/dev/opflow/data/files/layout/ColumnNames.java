package dev.opflow.data.files.layout;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each column a name of its own. */
public final class ColumnNames {
  private final List<String> names = new ArrayList<>();
  private final Set<String> unnamed = new HashSet<>();
  private final Set<String> taken;

  /** Names from a header, in which a text may be blank or repeated. */
  ColumnNames(List<String> header, Inferences inferences) {
    taken = new HashSet<>(header);
    Set<String> seen = new HashSet<>();
    Map<String, Integer> suffixes = new HashMap<>();
    for (String text : header) {
      requireUsable(text);
      if (text.isEmpty()) {
        widenTo(names.size() + 1);
      } else if (seen.add(text)) {
        names.add(text);
      } else {
        String fresh;
        do {
          fresh = text + "_" + suffixes.merge(text, 1, Integer::sum);
        } while (!taken.add(fresh));
        names.add(fresh);
        inferences.notice(
            "The name %s is repeated, so column %d is named %s."
                .formatted(Inferences.quote(text), names.size(), Inferences.quote(fresh)));
      }
    }
  }

  /** Makes up names until there are that many. */
  void widenTo(int width) {
    while (names.size() < width) {
      String name = Schema.freshName("column_" + (names.size() + 1), taken::contains);
      taken.add(name);
      unnamed.add(name);
      names.add(name);
    }
  }

  /** SQL and databases cannot name such a column. */
  private static void requireUsable(String name) {
    if (name.indexOf('\0') >= 0) {
      throw new ProblemException(
          "encoding",
          "The column name %s holds NUL characters, which no name may. If the file is text, set its encoding."
              .formatted(Inferences.quote(name.replace('\0', '␀'))));
    }
  }

  Block label(Cells cells, Provenance provenance) {
    return new Block(provenance, List.copyOf(names), Set.copyOf(unnamed), cells);
  }
}
