package dev.opflow.engine.flow;

import java.util.stream.Stream;

/**
 * The ids of nodes once components are flattened: {@code prepare/scale} is the node {@code scale}
 * inside the node {@code prepare}. The flow itself has the empty id.
 */
public final class NodeIds {
  /** What encloses the nodes of the flow itself. */
  public static final String TOP = "";

  static final char SEPARATOR = '/';

  private NodeIds() {}

  /** The id of a node inside another. */
  public static String inside(String outer, String name) {
    return outer.equals(TOP) ? name : outer + SEPARATOR + name;
  }

  /** What directly encloses a node. */
  public static String parent(String id) {
    return id.substring(0, Math.max(0, id.lastIndexOf(SEPARATOR)));
  }

  /** What a node is called in its own file. */
  public static String name(String id) {
    return id.substring(id.lastIndexOf(SEPARATOR) + 1);
  }

  /** The node of the flow itself that is, or encloses, this one. */
  public static String outermost(String id) {
    int end = id.indexOf(SEPARATOR);
    return end < 0 ? id : id.substring(0, end);
  }

  /** Whether a node is the other one, or inside it at any depth. */
  public static boolean isWithin(String id, String outer) {
    return id.startsWith(outer)
        && (id.length() == outer.length() || id.charAt(outer.length()) == SEPARATOR);
  }

  /** A node and those that enclose it, from the inside out. */
  public static Stream<String> outwardFrom(String id) {
    return Stream.iterate(id, outer -> !outer.equals(TOP), NodeIds::parent);
  }
}
