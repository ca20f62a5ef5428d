/** The bridge to DuckDB: an engine, sessions on it, and the way of tables in and out. */
package dev.opflow.data.duck;
