package dev.opflow.api.view;

import dev.opflow.api.Feedback;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A grid of what an operator learned, cut off where nobody would read on. */
public final class Findings {
  private static final int MAX_ROWS = 500;

  private final String title;
  private final List<String> header;
  private final List<List<String>> rows = new ArrayList<>();
  private int omitted;

  /** Starts an empty grid. */
  public Findings(String title, String... header) {
    this.title = title;
    this.header = List.of(header);
  }

  /** Adds a row. Doubles are rounded for reading. */
  public void add(Object... cells) {
    if (rows.size() == MAX_ROWS) {
      omitted++;
      return;
    }
    rows.add(
        Stream.of(cells)
            .map(cell -> cell instanceof Double number ? Wording.number(number) : cell.toString())
            .toList());
  }

  /** Adds a row for each item. The cells of those that are cut off are never worked out. */
  public <T> void addEach(Collection<T> items, Function<T, List<?>> cells) {
    int room = MAX_ROWS - rows.size();
    items.stream().limit(room).forEach(item -> add(cells.apply(item).toArray()));
    omitted += Math.max(0, items.size() - room);
  }

  /** Shows the grid, if it has rows. A last row counts those that were cut off. */
  public void show(Feedback feedback) {
    List<List<String>> shown = new ArrayList<>(rows);
    if (omitted > 0) {
      List<String> last = new ArrayList<>(Collections.nCopies(header.size(), ""));
      last.set(0, "… +" + omitted);
      shown.add(last);
    }
    if (!shown.isEmpty()) {
      feedback.show(new Grid(title, header, shown));
    }
  }
}
