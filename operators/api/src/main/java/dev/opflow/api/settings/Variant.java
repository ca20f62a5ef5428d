package dev.opflow.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record one of the choices for any setting whose type is an interface that it implements,
 * such as a kind of layer. Its components are settings of their own. A flow file states it as
 * {@code {"kind": "dense", "width": 64}} or, with defaults, as {@code "dense"}.
 *
 * <p>An operator names its own variants in {@link dev.opflow.api.Describe#stores}; plugins may add
 * more.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Variant {
  /** The key under which a flow file names the variant. */
  String KEY = "kind";

  /** The name in flow files: lower-case words joined by hyphens. */
  String id();

  /** The name in the form. */
  String title();

  /** A sentence on what it does. */
  String help() default "";
}
