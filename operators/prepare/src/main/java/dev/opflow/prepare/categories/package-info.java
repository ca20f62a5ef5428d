/** Turns categories into numbers, by what the training rows say of them. */
package dev.opflow.prepare.categories;
