package dev.opflow.data.duck;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import java.util.List;

/** A query's result. A name that the query repeats has been changed to an unused one. */
public record Rows(Schema schema, List<Batch> batches) {}
