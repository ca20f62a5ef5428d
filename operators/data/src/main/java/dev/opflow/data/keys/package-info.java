/**
 * Groups, sorts and gathers rows by their numbers. It works on the columns where they are, which is
 * faster than a copy into DuckDB and back, and gives one order at any thread count.
 */
package dev.opflow.data.keys;
