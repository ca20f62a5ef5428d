/**
 * The layers and losses of a deep network. A plugin adds one as a record that is a {@link
 * dev.opflow.api.settings.Variant}, in a jar whose manifest says {@code Opflow-Uses: deep}.
 */
package dev.opflow.deep.parts;
