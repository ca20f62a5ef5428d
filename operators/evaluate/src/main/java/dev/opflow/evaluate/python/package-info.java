/** Scores, cross-validation, tuning and importance in scikit-learn. */
package dev.opflow.evaluate.python;
