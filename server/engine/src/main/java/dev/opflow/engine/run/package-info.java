/** Runs a plan: independent branches in parallel, on one budget of threads, through the cache. */
package dev.opflow.engine.run;
