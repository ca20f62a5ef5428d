/**
 * How the marks of a view say which rows they stand for. A view has a {@link Subject}, the rows
 * that it draws, and a {@link Key} for each axis along which they can be selected. What the user
 * points at is turned into the very conditions that the filter operator takes.
 */
package dev.opflow.api.selection;
