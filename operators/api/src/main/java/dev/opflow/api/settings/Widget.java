package dev.opflow.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Asks the form for a special editor. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Widget {
  /** The editor to use. */
  Kind value();

  /** The special editors. */
  enum Kind {
    /** A list of layer widths, beside a drawing of the network. */
    LAYERS,
    /**
     * One table of all columns for the settings {@code label}, {@code ignore} and {@code weight}.
     */
    ROLES,
    /**
     * Settings of the nodes that make the wired model, by {@code NODE.SETTING}, each with a list of
     * values or a range. Planning checks them against those nodes.
     */
    SEARCH_SPACE,
    /** SQL, with completion of column names. */
    SQL,
    /**
     * Text or texts, offering the values of the column that the record's first column setting
     * names.
     */
    VALUE
  }
}
