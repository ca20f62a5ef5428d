package dev.opflow.api.view;

import dev.opflow.api.selection.Key;
import dev.opflow.api.selection.Subject;
import java.util.List;
import java.util.Optional;

/**
 * A heat map, such as a confusion matrix. With keys, a click on a cell shows its rows.
 *
 * @param cells a row of cells for each row label
 * @param signed whether the colours run from −1 to 1 whatever the cells hold, as correlations do
 */
public record Matrix(
    String title,
    String rowTitle,
    String columnTitle,
    List<String> rowLabels,
    List<String> columnLabels,
    double[][] cells,
    boolean signed,
    Subject subject,
    Optional<Key> rowKey,
    Optional<Key> columnKey)
    implements View {
  /** A heat map whose cells stand for no rows. */
  public Matrix(
      String title,
      String rowTitle,
      String columnTitle,
      List<String> rowLabels,
      List<String> columnLabels,
      double[][] cells) {
    this(
        title,
        rowTitle,
        columnTitle,
        rowLabels,
        columnLabels,
        cells,
        false,
        Subject.INPUT,
        Optional.empty(),
        Optional.empty());
  }

  /** This heat map, with colours from −1 to 1. */
  public Matrix asSigned() {
    return new Matrix(
        title,
        rowTitle,
        columnTitle,
        rowLabels,
        columnLabels,
        cells,
        true,
        subject,
        rowKey,
        columnKey);
  }

  /** This heat map, with cells that stand for some of those rows. */
  public Matrix about(Subject rows, Key down, Key across) {
    return new Matrix(
        title,
        rowTitle,
        columnTitle,
        rowLabels,
        columnLabels,
        cells,
        signed,
        rows,
        Optional.of(down),
        Optional.of(across));
  }
}
