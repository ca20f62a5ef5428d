/** Decision trees, random forests and gradient boosting, which share their bins and their model. */
package dev.opflow.classic.trees;
