package dev.opflow.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names an operator for flow files and for people. Titles, labels and help are written in English;
 * a resource {@code messages.zh.json} in the operator's package, or in one above it, maps each such
 * text to Simplified Chinese.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Describe {
  /** The name in flow files: lower-case words joined by hyphens. */
  String id();

  /** The name in the palette. */
  String title();

  /** The section of the palette. */
  Category category();

  /** A sentence or two on what the operator does. */
  String help() default "";

  /**
   * The name of a Tabler icon, such as {@code table}, or of a file {@code NAME.svg} beside the
   * class; by default, the category's icon.
   */
  String icon() default "";

  /** Rises when the names or the meaning of the settings change; see {@link Operator#migrate}. */
  int version() default 1;

  /** The steps and predictors that the operator makes, other than those nested in its class. */
  Class<?>[] stores() default {};
}
