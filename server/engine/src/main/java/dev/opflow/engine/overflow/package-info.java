/** The temporary files that hold what does not fit the heap. */
package dev.opflow.engine.overflow;
