package dev.opflow.engine.run;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Yield;

/** Identifies a result that its key does not determine. While it stays, the nodes below do too. */
final class ContentIdentity {
  private ContentIdentity() {}

  static String of(Yield given, Workers workers) {
    Fingerprint fingerprint = new Fingerprint();
    for (Product product : given.products().values()) {
      switch (product) {
        case Product.OfModel(Model model) -> fingerprint.add(model);
        case Product.OfTable(Table table) ->
            fingerprint
                .add(table.schema().columns())
                .add(table.on(workers).fold(ContentIdentity::ofCells, Fingerprint::of));
      }
    }
    return fingerprint.finish();
  }

  private static String ofCells(Batch batch) {
    return Fingerprint.of(batch.names().stream().map(batch::values).toList());
  }
}
