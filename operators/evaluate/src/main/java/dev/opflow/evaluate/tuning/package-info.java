/** Operators that train a model's whole chain again: cross-validation, tuning and the threshold. */
package dev.opflow.evaluate.tuning;
