/** Operators that choose, name and compute columns row by row. Models repeat what they compute. */
package dev.opflow.data.columns;
