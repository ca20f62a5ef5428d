/** The training loop that all networks share: batches, schedules, early stopping and history. */
package dev.opflow.learning.training;
