/** Compares new rows with those that a model learned from. */
package dev.opflow.ship.drift;
