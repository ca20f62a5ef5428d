/** Dense linear algebra, on Smile and the bundled OpenBLAS. Only fitting uses it. */
package dev.opflow.classic.algebra;
