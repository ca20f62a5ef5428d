/** Flows that are used as nodes of other flows, and their flattening before a flow is planned. */
package dev.opflow.engine.components;
