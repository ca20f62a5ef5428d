package dev.opflow.engine.catalog;

import dev.opflow.api.Operator;
import java.util.List;

/**
 * What one jar adds.
 *
 * @param digest a hash of the jar
 * @param variants its records that are a {@link Variant}
 */
public record Plugin(String digest, List<Operator<?>> operators, List<Class<?>> variants) {}
