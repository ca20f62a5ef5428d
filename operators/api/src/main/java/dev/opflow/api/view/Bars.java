package dev.opflow.api.view;

import java.util.List;

/**
 * Named figures as bars, from top to bottom. They may be negative.
 *
 * @param measure what the length of a bar means
 * @param deviations drawn as whiskers to either side; empty if there are none
 */
public record Bars(
    String title, String measure, List<String> names, double[] values, double[] deviations)
    implements View {}
