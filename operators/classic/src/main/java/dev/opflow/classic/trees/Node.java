package dev.opflow.classic.trees;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of a tree that is being grown. It owns a range of the grower's list of rows. */
final class Node {
  private static final int[] NO_OUTPUTS = {};
  private static final double[] NO_VALUES = {};

  final int start;
  final int end;
  final int depth;

  /** What the node answers as a leaf: a value for each of some outputs, and 0 for the others. */
  int[] outputs = NO_OUTPUTS;

  double[] values = NO_VALUES;

  /** How the rows are parted, or null in a leaf. */
  @Nullable Fork fork;

  record Fork(Split split, Node left, Node right) {}

  Node(int start, int end, int depth) {
    this.start = start;
    this.end = end;
    this.depth = depth;
  }

  int rowCount() {
    return end - start;
  }

  /** The place of the greatest value. */
  int likeliest() {
    int best = 0;
    for (int place = 1; place < values.length; place++) {
      best = values[place] > values[best] ? place : best;
    }
    return best;
  }

  /** Two children for this leaf, which meet in the middle. It stays a leaf until it takes them. */
  Fork forkAt(Split split, int middle) {
    return new Fork(split, new Node(start, middle, depth + 1), new Node(middle, end, depth + 1));
  }

  /** This node and all below it, each before its children. A tree may be too deep to recurse. */
  List<Node> withDescendants() {
    List<Node> nodes = new ArrayList<>();
    Deque<Node> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      Node node = open.pop();
      nodes.add(node);
      if (node.fork != null) {
        open.push(node.fork.right());
        open.push(node.fork.left());
      }
    }
    return nodes;
  }
}
