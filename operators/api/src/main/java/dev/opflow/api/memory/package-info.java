/**
 * Where cells are kept. Tables may take a share of the heap, and the oldest cells beyond it move to
 * temporary files, unseen by the operators that read them.
 */
package dev.opflow.api.memory;
