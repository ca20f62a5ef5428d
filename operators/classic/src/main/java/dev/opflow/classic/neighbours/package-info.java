/** Predicts from the training rows that are most like a new one. */
package dev.opflow.classic.neighbours;
