/**
 * From a flow to a plan: wires resolved, schemas foreseen and every problem found, with no data
 * read.
 */
package dev.opflow.engine.plan;
