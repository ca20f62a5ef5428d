package dev.opflow.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The form shows this setting only while another has, or is inferred to have, one of some values.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface ShownWhen {
  /** The name of the other setting. */
  String setting();

  /** Its values, as a flow file spells them. The empty text stands for no value. */
  String[] is();
}
