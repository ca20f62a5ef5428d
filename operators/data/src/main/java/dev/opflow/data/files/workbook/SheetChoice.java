package dev.opflow.data.files.workbook;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Visit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Decides which sheet of a workbook is read. */
final class SheetChoice {
  private final List<Book.Tab> tabs;
  private final Visit visit;
  private final List<String> names;

  SheetChoice(List<Book.Tab> tabs, Visit visit) {
    this.tabs = tabs;
    this.visit = visit;
    this.names = tabs.stream().map(Book.Tab::name).toList();
  }

  /** The position of the stated sheet, or else of the first visible one. */
  int of(Optional<String> stated) {
    if (stated.isPresent()) {
      return named(stated.get());
    }
    List<String> visible = tabs.stream().filter(Book.Tab::isVisible).map(Book.Tab::name).toList();
    String first = visible.isEmpty() ? names.getFirst() : visible.getFirst();
    visit.inferences().inferred("sheet", first);
    if (visible.size() > 1) {
      visit
          .inferences()
          .notice(
              "The first sheet, \"%s\", is read. The workbook also has %s."
                  .formatted(first, Inferences.quote(visible.subList(1, visible.size()))),
              "Read \"%s\"".formatted(visible.get(1)),
              "sheet",
              visible.get(1));
    }
    return names.indexOf(first);
  }

  private int named(String name) {
    return IntStream.range(0, names.size())
        .filter(tab -> names.get(tab).strip().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    "sheet",
                    "The file \"%s\" has no sheet \"%s\". It has %s."
                        .formatted(visit.name(), name, Inferences.quote(names))));
  }
}
