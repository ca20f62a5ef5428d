/**
 * Operators that choose and order rows. Columns keep their origins, and models do not repeat them.
 */
package dev.opflow.data.rows;
