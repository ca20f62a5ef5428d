package dev.opflow.data.database;

import dev.opflow.api.settings.Label;

/** The kind of database. */
public enum Engine {
  @Label("PostgreSQL")
  POSTGRESQL,
  @Label("SQLite file")
  SQLITE,
  @Label("Another, by JDBC address")
  OTHER
}
