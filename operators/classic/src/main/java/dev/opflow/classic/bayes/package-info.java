/** Naive Bayes. */
package dev.opflow.classic.bayes;
