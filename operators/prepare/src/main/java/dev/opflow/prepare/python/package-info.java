/** This module's operators in pandas and scikit-learn. */
package dev.opflow.prepare.python;
