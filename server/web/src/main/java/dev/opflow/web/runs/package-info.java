/**
 * The server's runs, whoever asked for them: they queue, are recorded, and outlive their client.
 */
package dev.opflow.web.runs;
