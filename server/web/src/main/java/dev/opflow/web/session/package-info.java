/**
 * A flow while it is open: the server owns it, saves each edit, plans, runs and tells every tab.
 */
package dev.opflow.web.session;
