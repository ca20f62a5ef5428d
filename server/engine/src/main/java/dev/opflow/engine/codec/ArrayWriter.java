package dev.opflow.engine.codec;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.json.Json;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Lays a document's arrays end to end. Each is referred to as {@code [packing, start, count]}. */
final class ArrayWriter {
  /** A little less than the largest array that Java makes. */
  private static final long MAX_BYTES = 2_000_000_000;

  private final List<Placed> arrays = new ArrayList<>();
  private long size;

  private record Placed(Object array, Packing packing, int start, int length) {}

  /** Adds an array of primitives, and gives the reference to it. An empty one is {@code []}. */
  JsonNode add(Object array) {
    Packing packing = Packing.of(array);
    int count = Array.getLength(array);
    ArrayNode reference = Json.MAPPER.createArrayNode();
    if (count == 0) {
      return reference;
    }
    long start = size;
    size += packing.bytes(count);
    if (size > MAX_BYTES) {
      throw new ProblemException(
          "The model has more than 2 GB of weights, which is the most that can be stored. Use fewer or smaller trees, or a smaller network.");
    }
    arrays.add(new Placed(array, packing, (int) start, (int) (size - start)));
    return reference.add(packing.spelling()).add(start).add(count);
  }

  byte[] toBytes() {
    byte[] bytes = new byte[(int) size];
    for (Placed placed : arrays) {
      placed
          .packing()
          .pack(placed.array(), PrimitiveArrays.window(bytes, placed.start(), placed.length()));
    }
    return bytes;
  }
}
