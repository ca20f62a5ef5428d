/** Text files: their compression, their encoding, and rows of cells between separators. */
package dev.opflow.data.files.text;
