package dev.opflow.api.model;

/** For two classes: this one is predicted from that probability on, and the other one below it. */
public record Threshold(String className, double probability) {}
