/** The one configuration of Jackson, for flow files, results and the protocol. */
package dev.opflow.engine.json;
