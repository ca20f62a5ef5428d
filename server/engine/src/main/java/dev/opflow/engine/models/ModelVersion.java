package dev.opflow.engine.models;

import java.util.Optional;

/**
 * What a model file holds, or once held.
 *
 * @param number counted from 1
 * @param isCurrent whether the file itself holds it
 * @param header absent if the version cannot be read
 */
public record ModelVersion(int number, boolean isCurrent, Optional<ModelHeader> header) {}
