/** How an operator writes its share of a flow's script for pandas and scikit-learn. */
package dev.opflow.api.python;
