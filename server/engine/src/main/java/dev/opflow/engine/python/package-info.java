/**
 * Writes a flow as a script for pandas and scikit-learn, from what each operator says of itself.
 */
package dev.opflow.engine.python;
