/** The record of every run in a workspace, which every later release must be able to read. */
package dev.opflow.engine.history;
