package dev.opflow.api.view;

/** The one figure that is drawn on the node itself, such as the test accuracy. */
public record Headline(String title, double value) implements View {}
