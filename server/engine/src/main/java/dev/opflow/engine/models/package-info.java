/** Model files: their format, and the earlier versions that saving keeps. */
package dev.opflow.engine.models;
