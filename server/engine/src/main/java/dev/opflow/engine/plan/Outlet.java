package dev.opflow.engine.plan;

/** An output port of a node: where a wire starts. */
public record Outlet(String node, String port) {
  /** As an input in a flow file names it. */
  @Override
  public String toString() {
    return node + "." + port;
  }
}
