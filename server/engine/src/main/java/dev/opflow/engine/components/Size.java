package dev.opflow.engine.components;

import java.util.Optional;

/**
 * How large a flow is once it is flattened. It is known before flattening starts.
 *
 * @param depth how many files lie inside each other
 * @param bytes those of each file, counted at each use
 */
record Size(int depth, long nodes, long bytes) {
  static final int MAX_DEPTH = 16;

  private static final long MAX_NODES = 5_000;
  private static final long MAX_BYTES = 32 << 20;

  /** Past a limit, the counts stop growing, so that they cannot overflow. */
  Size plus(Size other) {
    return new Size(
        Math.max(depth, other.depth),
        Math.min(nodes + other.nodes, MAX_NODES + 1),
        Math.min(bytes + other.bytes, MAX_BYTES + 1));
  }

  /** The size of a file that holds this. */
  Size enclosed() {
    return new Size(depth + 1, nodes, bytes);
  }

  /** Which limit is passed, if one is. */
  Optional<String> excess() {
    if (depth > MAX_DEPTH) {
      return Optional.of(tooDeep());
    } else if (nodes > MAX_NODES) {
      return Optional.of(
          "With this component's nodes, the flow has more than the limit of %d."
              .formatted(MAX_NODES));
    } else if (bytes > MAX_BYTES) {
      return Optional.of(
          "The components' files, counted at each use, pass the limit of %d MB."
              .formatted(MAX_BYTES >> 20));
    }
    return Optional.empty();
  }

  static String tooDeep() {
    return "Components lie more than %d deep inside each other, which is the limit."
        .formatted(MAX_DEPTH);
  }
}
