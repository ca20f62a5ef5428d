package dev.opflow.engine.flow;

/** A setting of a node. */
public record Address(String node, String setting) {
  /**
   * Reads {@code NODE.SETTING}.
   *
   * @throws InvalidFlowException if there is no dot
   */
  public static Address of(String text) {
    String[] parts = text.split("\\.", 2);
    if (parts.length < 2) {
      throw new InvalidFlowException(
          "\"%s\" does not name a setting. Write NODE.SETTING.".formatted(text));
    }
    return new Address(parts[0], parts[1]);
  }

  @Override
  public String toString() {
    return node + "." + setting;
  }
}
