package dev.opflow.api.view;

/** Parallel coordinates: each row is a line across upright axes. */
public record Parallel(String title, Cloud cloud) implements View {}
