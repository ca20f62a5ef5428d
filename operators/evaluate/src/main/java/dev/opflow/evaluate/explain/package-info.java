/** Scoring new rows, and showing why a model answers as it does, by the user's own columns. */
package dev.opflow.evaluate.explain;
