/**
 * Arithmetic on arrays of floats, at the processor's own vector width. No kernel allocates, and the
 * order of every sum is fixed, so all widths give the same bits.
 */
package dev.opflow.neural.kernel;
