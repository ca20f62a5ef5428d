/** Immutable columnar tables, read in batches, whose columns remember how they were made. */
package dev.opflow.api.table;
