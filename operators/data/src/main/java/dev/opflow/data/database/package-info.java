/** Reads and writes databases through JDBC. Planning connects to nothing. */
package dev.opflow.data.database;
