/** How a run went, as JSON for scripts and as text for people. */
package dev.opflow.engine.outcome;
