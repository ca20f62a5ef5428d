package dev.opflow.neural;

import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.neural.network.Loss;

/** What a classifier and a regressor differ in. */
record Goal(Target target, Loss loss, ClassWeights classWeights) {}
