/** Scores predictions against the actual values, part by part, and ranks models by them. */
package dev.opflow.evaluate;
