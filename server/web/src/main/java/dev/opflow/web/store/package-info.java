/** The files of the workspace, as the editor's home page manages them. */
package dev.opflow.web.store;
