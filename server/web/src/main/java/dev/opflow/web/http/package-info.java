/** What all routes share: the checks that come first, and reading and answering a request. */
package dev.opflow.web.http;
