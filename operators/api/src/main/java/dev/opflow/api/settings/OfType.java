package dev.opflow.api.settings;

import dev.opflow.api.table.ColumnType;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The columns of this setting must be of one of these types. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface OfType {
  /** The types allowed. */
  ColumnType[] value();
}
