/** The HTTP routes, and the checks that every request passes first. */
package dev.opflow.web.http;
