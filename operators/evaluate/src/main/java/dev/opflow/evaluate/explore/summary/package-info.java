/** Figures about columns, and about pairs of them. */
package dev.opflow.evaluate.explore.summary;
