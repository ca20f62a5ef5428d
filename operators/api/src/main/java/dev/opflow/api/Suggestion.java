package dev.opflow.api;

import java.util.Map;

/**
 * A change of the node's own settings that the user can accept with one click.
 *
 * @param settings the new values by setting name, in the form that they have in JSON
 */
public record Suggestion(String label, Map<String, Object> settings) {}
