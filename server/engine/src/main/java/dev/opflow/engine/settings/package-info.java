/** Turns a settings record's declaration into a form, and a node's JSON into that record. */
package dev.opflow.engine.settings;
