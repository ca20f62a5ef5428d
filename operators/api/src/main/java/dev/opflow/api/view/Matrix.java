package dev.opflow.api.view;

import java.util.List;

/**
 * A heat map, such as a confusion matrix.
 *
 * @param cells a row of cells for each row label
 */
public record Matrix(
    String title,
    String rowTitle,
    String columnTitle,
    List<String> rowLabels,
    List<String> columnLabels,
    double[][] cells)
    implements View {}
