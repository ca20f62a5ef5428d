package dev.opflow.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a flow file spells an enum constant, where it must match a name that is used elsewhere. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Spelled {
  /** By default, {@code LEAKY_RELU} is spelled {@code leaky-relu}. */
  String value();
}
