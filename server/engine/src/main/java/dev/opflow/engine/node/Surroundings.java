package dev.opflow.engine.node;

import dev.opflow.api.Port;
import dev.opflow.api.Resources;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Recipe;
import java.util.function.Function;

/**
 * What the engine gives a running operator, besides its settings and inputs.
 *
 * @param recipes how to make the model on an input port again
 */
public record Surroundings(
    long seed,
    Workers workers,
    Resources resources,
    Monitor monitor,
    Function<Port.OfModel, Recipe> recipes) {}
