package dev.opflow.data.files.json;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Many pieces of JSON, kept in pages that move to disk as a table's cells do. */
final class HeldCells {
  private static final int PAGE_CELLS = 2_048;

  private final List<HeldValues> fullPages = new ArrayList<>();
  private final List<String> lastPage = new ArrayList<>();

  void add(String cell) {
    if (lastPage.size() == PAGE_CELLS) {
      fullPages.add(HeldValues.of(Texts.of(lastPage.toArray(String[]::new))));
      lastPage.clear();
    }
    lastPage.add(cell);
  }

  long size() {
    return (long) PAGE_CELLS * fullPages.size() + lastPage.size();
  }

  int pageCount() {
    return fullPages.size() + 1;
  }

  List<String> page(int index) {
    if (index == fullPages.size()) {
      return lastPage;
    }
    Values cells = fullPages.get(index).get();
    return IntStream.range(0, PAGE_CELLS).mapToObj(row -> requireNonNull(cells.text(row))).toList();
  }

  List<String> all() {
    return IntStream.range(0, pageCount()).mapToObj(this::page).flatMap(List::stream).toList();
  }

  boolean isSameAs(HeldCells other) {
    return size() == other.size()
        && IntStream.range(0, pageCount()).allMatch(index -> page(index).equals(other.page(index)));
  }
}
