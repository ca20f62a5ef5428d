package dev.opflow.engine.components;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Node;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Checks the settings of a node that is a component's port. */
final class PortNames {
  private static final Pattern NAME = Pattern.compile("[^./\\s]([^./]*[^./\\s])?");

  private PortNames() {}

  /** What is wrong with them, if anything is. */
  static Optional<ProblemException> fault(Component component, Node node, Terminal kind) {
    Optional<ProblemException> unknown =
        Arguments.unknown(node.settings(), Set.of(Terminal.NAME)).findFirst();
    if (unknown.isPresent()) {
      return unknown;
    }
    JsonNode stated = node.settings().path(Terminal.NAME);
    String name = kind.outerPort(node).name();
    if (!NAME.matcher(name).matches() || !(stated.isString() || stated.isMissingNode())) {
      return atName(
          "A port's name is text without a dot or a slash, and without spaces at its ends.");
    }
    return node.equals(component.terminals(kind.isInput()).get(name))
        ? Optional.empty()
        : atName(
            "Another %s is called \"%s\". Give this one a name of its own."
                .formatted(kind.isInput() ? "input" : "output", name));
  }

  private static Optional<ProblemException> atName(String message) {
    return Optional.of(new ProblemException(Terminal.NAME, message));
  }
}
