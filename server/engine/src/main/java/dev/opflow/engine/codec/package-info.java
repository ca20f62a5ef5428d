/**
 * The one codec for steps and models. It stores plain data as JSON and arrays of numbers, and never
 * names a Java class.
 */
package dev.opflow.engine.codec;
