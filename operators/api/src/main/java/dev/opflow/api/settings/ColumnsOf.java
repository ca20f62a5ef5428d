package dev.opflow.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says where the columns of this setting are found, if not in the first table input. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface ColumnsOf {
  /** The name of an input port or, for a column that the operator itself reads, an output port. */
  String value();
}
