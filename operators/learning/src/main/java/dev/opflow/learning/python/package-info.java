/** What the learners' Python scripts share: the pipeline around an estimator, and its fitting. */
package dev.opflow.learning.python;
