/** The opflow command: a thin shell over the engine and the server. */
package dev.opflow.cli;
