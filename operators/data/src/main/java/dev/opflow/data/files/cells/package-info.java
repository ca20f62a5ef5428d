/** What every format is read into before it has types: blocks of cells that are still text. */
package dev.opflow.data.files.cells;
