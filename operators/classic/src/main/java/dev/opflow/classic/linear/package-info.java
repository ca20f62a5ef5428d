/** Linear and logistic regression. */
package dev.opflow.classic.linear;
