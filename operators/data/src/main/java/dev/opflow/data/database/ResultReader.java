package dev.opflow.data.database;

import dev.opflow.api.Context;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Findings;
import dev.opflow.data.shape.Capacity;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a table of a query's result. */
final class ResultReader {
  private static final int ROWS_PER_CHECK = 1_024;

  private ResultReader() {}

  static Table read(ResultSet rows, Engine engine, Context context) throws SQLException {
    ResultSetMetaData about = rows.getMetaData();
    List<ResultColumn> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int place = 1; place <= about.getColumnCount(); place++) {
      String label =
          about.getColumnLabel(place).isBlank() ? "column" + place : about.getColumnLabel(place);
      String name = Schema.freshName(label, names::contains);
      names.add(name);
      if (!name.equals(label)) {
        context.notice(
            "The result has the column \"%s\" more than once. A later one is now \"%s\"."
                .formatted(label, name));
      }
      columns.add(new ResultColumn(name, DeclaredType.of(about, place, engine)));
    }
    fetch(rows, columns, context.workers());
    return assemble(columns, context);
  }

  private static void fetch(ResultSet rows, List<ResultColumn> columns, Workers workers)
      throws SQLException {
    for (long count = 1; rows.next(); count++) {
      for (int index = 0; index < columns.size(); index++) {
        columns.get(index).add(rows, index + 1);
      }
      if (count % ROWS_PER_CHECK == 0) {
        workers.checkCancelled();
        Capacity.require(count, columns.size(), "Read fewer with a query that has a WHERE.");
      }
    }
  }

  private static Table assemble(List<ResultColumn> columns, Context context) {
    Findings findings = new Findings("Columns", "Column", "Type in the database", "Type");
    List<Column> schema = new ArrayList<>();
    List<List<Values>> blocks = new ArrayList<>();
    for (ResultColumn column : columns) {
      context.workers().checkCancelled();
      blocks.add(column.finish(context));
      schema.add(Column.of(column.name(), blocks.getLast().getFirst().type()));
      findings.add(column.name(), column.declared().name(), schema.getLast().type());
    }
    findings.show(context);
    List<Batch> batches = new ArrayList<>();
    for (int block = 0; block < blocks.getFirst().size(); block++) {
      Map<String, Values> cells = new LinkedHashMap<>();
      for (int index = 0; index < schema.size(); index++) {
        cells.put(schema.get(index).name(), blocks.get(index).get(block));
      }
      batches.add(Batch.of(blocks.getFirst().get(block).size(), cells));
    }
    return context.table(Schema.of(schema), batches);
  }
}
