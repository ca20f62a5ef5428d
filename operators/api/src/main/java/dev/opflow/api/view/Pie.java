package dev.opflow.api.view;

import dev.opflow.api.selection.Subject;

/**
 * Shares of a whole.
 *
 * @param slices lists the slices
 * @param measure says what their sizes are
 */
public record Pie(
    String title, Chart.Axis slices, Chart.Axis measure, double[] sizes, Subject subject)
    implements View {}
