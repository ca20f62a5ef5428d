/** JSON and JSON Lines. */
package dev.opflow.data.files.json;
