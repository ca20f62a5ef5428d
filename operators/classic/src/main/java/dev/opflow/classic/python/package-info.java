/** The classic models as scikit-learn's. */
package dev.opflow.classic.python;
