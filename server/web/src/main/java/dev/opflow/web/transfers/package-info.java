/** Files that come in or go out over HTTP: uploads, and downloads of flows, tables and reports. */
package dev.opflow.web.transfers;
