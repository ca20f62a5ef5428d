/** Steps that find structure without a label: clusters and principal components. */
package dev.opflow.classic.unsupervised;
