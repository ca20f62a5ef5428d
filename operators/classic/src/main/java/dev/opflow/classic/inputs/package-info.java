/** The rows that a classic model learns from or predicts, as columns of numbers. */
package dev.opflow.classic.inputs;
