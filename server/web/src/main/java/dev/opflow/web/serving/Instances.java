package dev.opflow.web.serving;

import dev.opflow.api.table.Batch;
import java.util.List;
import java.util.Map;

/**
 * The rows of one request.
 *
 * @param rows the model's inputs
 * @param extras for each row, its other keys with their values as JSON
 * @param isUsual whether each input came in its usual form, so that the rows can join other such
 *     rows without changing any column's type
 */
record Instances(Batch rows, List<Map<String, String>> extras, boolean isUsual) {}
