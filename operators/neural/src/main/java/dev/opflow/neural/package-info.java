/**
 * The operators {@code mlp-classifier} and {@code mlp-regressor}, with their settings and presets.
 */
package dev.opflow.neural;
