/**
 * The editor's server, on Vert.x. The event loop only moves bytes; all work happens on other
 * threads.
 */
package dev.opflow.web;
