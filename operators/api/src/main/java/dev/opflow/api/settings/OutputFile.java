package dev.opflow.api.settings;

/** A file to write. */
public record OutputFile(String path) {}
