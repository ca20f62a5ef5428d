/** Looking at a table before modelling it: summaries, correlations and charts. */
package dev.opflow.evaluate.explore;
