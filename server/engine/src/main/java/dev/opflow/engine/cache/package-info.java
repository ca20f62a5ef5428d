/** Results by the hash of all that went into them, in memory and on disk, bounded in size. */
package dev.opflow.engine.cache;
