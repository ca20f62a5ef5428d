package dev.opflow.api.plain;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The value of a component in model files that are older than the component. With it, the record
 * must behave as it did before.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface IfAbsent {
  /**
   * The value in JSON, such as {@code "0.5"}, {@code "false"} or {@code "\"NEAREST\""}. An empty
   * list, array or optional is {@code "[]"}.
   */
  String value();
}
