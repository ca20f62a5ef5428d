/** Operators that combine rows or tables. After a split, they work on each part alone. */
package dev.opflow.data.combine;
