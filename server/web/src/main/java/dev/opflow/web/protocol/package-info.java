/**
 * The messages of the editor's WebSocket. The editor's TypeScript types are generated from them.
 */
package dev.opflow.web.protocol;
