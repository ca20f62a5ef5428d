/** Divides a column's values into the bars, slices, boxes and colours of a chart. */
package dev.opflow.evaluate.explore.group;
