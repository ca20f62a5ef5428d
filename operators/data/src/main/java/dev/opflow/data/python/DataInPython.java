package dev.opflow.data.python;

import dev.opflow.api.python.PythonExports;
import dev.opflow.data.columns.PythonColumns;
import dev.opflow.data.combine.PythonCombining;
import dev.opflow.data.database.PythonDatabase;
import dev.opflow.data.database.ReadDatabase;
import dev.opflow.data.files.PythonFileWriter;
import dev.opflow.data.files.PythonReader;
import dev.opflow.data.files.ReadFile;
import dev.opflow.data.files.WriteFile;
import dev.opflow.data.rows.PythonRows;
import dev.opflow.data.sql.PythonSql;

/** The readers, the writer, and the row and column operators in pandas. */
public final class DataInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.library("opflow_files.py");
    registry.library("opflow_tables.py");
    registry.operator(ReadFile.class, PythonReader::write);
    registry.operator(WriteFile.class, PythonFileWriter::write);
    registry.operator(ReadDatabase.class, PythonDatabase::read);
    PythonSql.addTo(registry);
    PythonRows.addTo(registry);
    PythonCombining.addTo(registry);
    PythonColumns.addTo(registry);
  }
}
