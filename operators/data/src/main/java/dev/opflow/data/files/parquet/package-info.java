/** Parquet files, through DuckDB. */
package dev.opflow.data.files.parquet;
