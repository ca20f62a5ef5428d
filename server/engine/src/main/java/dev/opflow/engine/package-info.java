/**
 * Plans and runs flows. The engine names no operator, and knows nothing of terminals or browsers.
 */
package dev.opflow.engine;
