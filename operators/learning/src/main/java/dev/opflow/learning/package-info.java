/** What learners share: input encoding, the training loop, and the views of a trained network. */
package dev.opflow.learning;
