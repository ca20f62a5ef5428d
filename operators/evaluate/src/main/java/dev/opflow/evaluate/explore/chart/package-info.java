/** The chart operators. Each reduces any number of rows to the few thousand marks of a view. */
package dev.opflow.evaluate.explore.chart;
