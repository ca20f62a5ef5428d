/** Turns raw columns into the numbers that a model computes with, and its outputs into answers. */
package dev.opflow.learning.encoding;
