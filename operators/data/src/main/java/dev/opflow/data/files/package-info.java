/** The operators that read and write files. */
package dev.opflow.data.files;
