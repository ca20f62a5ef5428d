package dev.opflow.engine.node;

import dev.opflow.api.view.View;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * All that one run of an operator gave.
 *
 * @param cutShort whether it was told to wrap up, so that another run would give something else
 */
public record Yield(
    Map<String, Product> products,
    List<Notice> notices,
    List<View> views,
    Optional<JsonNode> report,
    boolean cutShort) {}
