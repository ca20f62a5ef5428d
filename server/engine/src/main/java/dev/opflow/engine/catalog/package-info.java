/** The operators that are installed, and what each declares. */
package dev.opflow.engine.catalog;
