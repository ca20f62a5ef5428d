/** The workspace, and the one way by which flows reach files: confined, and written atomically. */
package dev.opflow.engine.files;
