/** A multilayer perceptron in training: its parameters, and the passes that give its gradient. */
package dev.opflow.neural.network;
