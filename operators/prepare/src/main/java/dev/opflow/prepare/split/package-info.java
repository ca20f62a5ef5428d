/** Decides which rows train, which validate and which test. */
package dev.opflow.prepare.split;
