package dev.opflow.engine.models;

import java.util.Optional;

/**
 * What a model file holds, or once held.
 *
 * @param number counted from 1; the highest is the file itself
 * @param header absent if the version cannot be read
 */
public record ModelVersion(int number, long bytes, Optional<ModelHeader> header) {}
