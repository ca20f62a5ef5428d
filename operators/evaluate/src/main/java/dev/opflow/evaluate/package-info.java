/** Scores predictions against the actual values, part by part. */
package dev.opflow.evaluate;
