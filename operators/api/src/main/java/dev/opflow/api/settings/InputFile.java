package dev.opflow.api.settings;

/** A file, or a glob of files, to read. The node runs again when their content changes. */
public record InputFile(String path) {}
