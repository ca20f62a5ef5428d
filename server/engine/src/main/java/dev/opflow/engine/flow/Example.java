package dev.opflow.engine.flow;

/**
 * A use of a component, which feeds its inputs while it is edited or run by itself.
 *
 * @param flow the path of a flow file
 * @param node the node there whose inputs are taken
 */
public record Example(String flow, String node) {}
