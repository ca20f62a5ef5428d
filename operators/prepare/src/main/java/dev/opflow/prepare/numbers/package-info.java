/** Transforms of numeric columns, which are fitted on training rows and carried into the model. */
package dev.opflow.prepare.numbers;
