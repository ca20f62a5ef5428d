package dev.opflow.engine.node;

import dev.opflow.api.view.View;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** All that one run of an operator gave. */
public record Yield(
    Map<String, Product> products,
    List<Notice> notices,
    List<View> views,
    Optional<JsonNode> report) {}
