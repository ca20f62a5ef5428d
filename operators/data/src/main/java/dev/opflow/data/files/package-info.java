/**
 * Reads and writes files. A format is read into blocks of untyped cells ({@code text}, {@code
 * workbook}, {@code json}); {@code layout} finds the table among them, and {@code types} decides
 * what they mean. Parquet alone brings its own types.
 */
package dev.opflow.data.files;
