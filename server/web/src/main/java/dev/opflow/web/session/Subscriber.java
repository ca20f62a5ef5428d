package dev.opflow.web.session;

import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Event;
import java.util.function.Consumer;

/**
 * A tab that follows a flow.
 *
 * @param outbox takes messages without waiting for the tab
 */
public record Subscriber(String client, Consumer<String> outbox) {
  void send(Event event) {
    outbox.accept(Json.write(event));
  }
}
