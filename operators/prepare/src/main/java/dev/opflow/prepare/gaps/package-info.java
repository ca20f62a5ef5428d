/** Fills empty cells with values that are found in the training rows. */
package dev.opflow.prepare.gaps;
