/** Formulas and queries in the user's own SQL, which reaches nothing but its input tables. */
package dev.opflow.data.sql;
