package dev.opflow.api.view;

import java.util.List;
import java.util.Optional;

/**
 * A scatter plot for each pair of axes.
 *
 * @param histograms for the diagonal: one for each axis that has values, in the cloud's colours
 */
public record ScatterMatrix(String title, Cloud cloud, List<Optional<Chart>> histograms)
    implements View {}
