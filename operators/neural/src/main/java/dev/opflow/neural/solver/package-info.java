/** The ways in which a network's weights are improved: SGD, Adam and L-BFGS. */
package dev.opflow.neural.solver;
