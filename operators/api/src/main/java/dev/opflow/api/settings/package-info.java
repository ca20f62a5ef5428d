/**
 * Annotations and types for a settings record, from which come defaults, validation and the form.
 *
 * <p>A setting is a {@code boolean}, {@code int}, {@code long}, {@code double}, {@code String},
 * enum, {@code ColumnName}, {@link InputFile}, {@link OutputFile} or {@code Object} (any JSON); or
 * an {@code Optional}, {@code List} or {@code Map} (keyed by {@code String} or {@code ColumnName})
 * of these or of records of these. A setting without a {@link Default} is required, except that an
 * optional, list or map is then empty and a boolean false. A list also takes one value alone. In a
 * flow file, an enum constant such as {@code LEAKY_RELU} is spelled {@code leaky-relu}. The
 * record's constructor may throw a {@code ProblemException} where settings contradict each other.
 */
package dev.opflow.api.settings;
