/** Finds the table among the rows of a text file or a sheet: its title, header and notes. */
package dev.opflow.data.files.layout;
