package dev.opflow.api.view;

import dev.opflow.api.Describe;

/**
 * Something to look at. Titles and captions are English, and translated as {@link Describe} says.
 */
public sealed interface View
    permits Headline,
        Metrics,
        Bars,
        Regions,
        Trials,
        RowForm,
        Grid,
        Matrix,
        Chart,
        Pie,
        Boxes,
        ScatterMatrix,
        Parallel {
  /** What the view shows. */
  String title();
}
