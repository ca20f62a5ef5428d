/** Serves the files in the workspace's models folder over HTTP, and publishes models there. */
package dev.opflow.web.serving;
