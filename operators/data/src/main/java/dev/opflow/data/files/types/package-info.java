/** Decides each column's type from all of its cells, and converts them. */
package dev.opflow.data.files.types;
