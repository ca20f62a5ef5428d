/** The flow file: what it means, how it is edited, and how its problems are described. */
package dev.opflow.engine.flow;
