/** Puts the values of a flow's parameters into the settings that use them. */
package dev.opflow.engine.parameters;
