package dev.opflow.engine.catalog;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.node.ObjectNode;

/** Brings nodes that were made for an earlier version of their operator up to the installed one. */
public final class Migration {
  private static final TypeReference<LinkedHashMap<String, Object>> PLAIN =
      new TypeReference<>() {};

  private Migration() {}

  /**
   * The node with the settings of its operator's installed version.
   *
   * @throws ProblemException if the node is newer than that, or the operator cannot take it up
   */
  public static Node of(Node node, Definition definition) {
    int installed = definition.description().version();
    if (node.version() == installed) {
      return node;
    }
    String mismatch =
        "The node was made for version %d of the operator \"%s\", and version %d is installed."
            .formatted(node.version(), node.operator(), installed);
    if (node.version() > installed || node.version() < 1) {
      throw new ProblemException(mismatch + " Install the version that it needs.");
    }
    try {
      Map<String, Object> settings = Json.MAPPER.treeToValue(node.settings(), PLAIN);
      for (int version = node.version(); version < installed; version++) {
        definition.operator().migrate(version, settings);
      }
      ObjectNode migrated = (ObjectNode) Json.tree(settings);
      migrated.removeNulls();
      return new Node(
          node.id(), node.operator(), installed, node.inputs(), migrated, node.bypass());
    } catch (ProblemException refusal) {
      throw new ProblemException(mismatch + " " + refusal.getMessage());
    } catch (Throwable _) {
      throw new ProblemException(
          mismatch + " The operator failed to update its settings. Add the node afresh.");
    }
  }

  /**
   * The file with every node brought up to date that can be, or the very same object if none was.
   * Planning reports the others.
   */
  public static FlowFile of(FlowFile file, Catalog catalog) {
    Map<String, Node> changed = new LinkedHashMap<>();
    for (Node node : file.flow().nodes().values()) {
      try {
        catalog
            .find(node.operator())
            .map(definition -> of(node, definition))
            .filter(migrated -> migrated.version() != node.version())
            .ifPresent(migrated -> changed.put(node.id(), migrated));
      } catch (ProblemException _) {
        // The node stays as it is, so nothing of it is lost.
      }
    }
    if (changed.isEmpty()) {
      return file;
    }
    ObjectNode document = file.document().deepCopy();
    changed.forEach(
        (id, node) ->
            document
                .withObjectProperty("nodes")
                .withObjectProperty(id)
                .put("version", node.version())
                .set("settings", node.settings()));
    return FlowFile.of(document);
  }
}
