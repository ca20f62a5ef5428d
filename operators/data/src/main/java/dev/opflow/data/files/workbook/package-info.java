/** Excel workbooks. Their libraries are loaded only when such a file is read or written. */
package dev.opflow.data.files.workbook;
