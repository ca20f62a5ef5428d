/** Evens out the classes that a learner is fitted on. */
package dev.opflow.prepare.balance;
