package dev.opflow.evaluate;

import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;

/** The rows that one set of scores covers: a part or, without a split, all. */
enum Scope {
  ALL("all", "rows", ""),
  TRAIN("train", "training rows", " (training)"),
  VALIDATION("validation", "validation rows", " (validation)"),
  TEST("test", "test rows", " (test)");

  private final String key;
  private final String rows;
  private final String titleSuffix;

  Scope(String key, String rows, String titleSuffix) {
    this.key = key;
    this.rows = rows;
    this.titleSuffix = titleSuffix;
  }

  /** These rows among those of the node's input, which has that schema. */
  Subject subject(Schema schema) {
    return this == ALL ? Subject.input(schema) : Subject.input(schema, part());
  }

  /** The part of a split that this is; without a split, all rows train. */
  Part part() {
    return this == ALL ? Part.TRAIN : Part.valueOf(name());
  }

  /** Whether no model was fitted on these rows. */
  boolean isHeldOut() {
    return part() != Part.TRAIN;
  }

  /** The name in the report. */
  String key() {
    return key;
  }

  /** The rows, as a notice calls them. */
  String rows() {
    return rows;
  }

  /** The title of a view of these rows. */
  String title(String subject) {
    return subject + titleSuffix;
  }
}
