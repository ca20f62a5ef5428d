/**
 * Loads the jars of a workspace's plugins folder, each apart from the others and from the engine.
 */
package dev.opflow.engine.plugins;
