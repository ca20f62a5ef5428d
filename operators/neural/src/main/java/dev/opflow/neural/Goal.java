package dev.opflow.neural;

import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.neural.network.Loss;

/**
 * What a classifier and a regressor differ in.
 *
 * @param calibrates whether the outputs are scaled to fit the rows that were held back
 */
record Goal(Target target, Loss loss, ClassWeights classWeights, boolean calibrates) {}
