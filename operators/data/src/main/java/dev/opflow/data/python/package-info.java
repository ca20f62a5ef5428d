/** Which of this module's operators can be written in Python, and what their writers share. */
package dev.opflow.data.python;
