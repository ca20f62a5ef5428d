/** Learners whose network the user builds layer by layer. Deeplearning4j does the arithmetic. */
package dev.opflow.deep;
