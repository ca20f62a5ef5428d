/** Models, which take raw rows by column name, and what goes into training one. */
package dev.opflow.api.model;
