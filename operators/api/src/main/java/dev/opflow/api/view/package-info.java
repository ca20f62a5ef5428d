/**
 * Typed results that the editor and the terminal know how to draw, so an operator needs no front
 * end.
 */
package dev.opflow.api.view;
