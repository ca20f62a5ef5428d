package dev.opflow.api.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a saved model came from.
 *
 * @param flow the flow's name
 * @param node the node that gave the model
 * @param nodes that node and all above it, each after those that it needs
 * @param time when the model was first saved, in ISO form and UTC
 * @param opflow the release that trained it
 */
public record Provenance(
    String flow,
    String node,
    long seed,
    List<Maker> nodes,
    String time,
    String opflow,
    String java) {
  /**
   * One node of the flow.
   *
   * @param version the operator's
   * @param inputs for each port, the {@code NODE.PORT} that each wire comes from
   * @param settings as JSON, defaults included, but with no folder, and none of a node that
   *     connects to something
   * @param data present if the node reads from outside the flow
   */
  public record Maker(
      String id,
      String operator,
      int version,
      Map<String, List<String>> inputs,
      String settings,
      Optional<Data> data) {}

  /**
   * What a node read.
   *
   * @param fingerprint a hash of the files, or of the rows where there are no files
   */
  public record Data(String fingerprint, long rows) {}
}
