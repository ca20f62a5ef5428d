package dev.opflow.engine.node;

import dev.opflow.api.Suggestion;
import java.util.Optional;

/** Something that an operator wants the user to know. */
public record Notice(String message, Optional<Suggestion> suggestion) {}
