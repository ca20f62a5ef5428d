/** One page that shows a flow and its results, and needs neither a server nor a network. */
package dev.opflow.web.report;
