/** Judges features on the training rows, and keeps the useful ones. */
package dev.opflow.prepare.features;
