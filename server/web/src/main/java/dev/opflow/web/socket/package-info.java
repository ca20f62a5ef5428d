/** One WebSocket: its messages in and out, and the requests that they carry. */
package dev.opflow.web.socket;
