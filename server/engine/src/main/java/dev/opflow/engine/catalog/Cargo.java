package dev.opflow.engine.catalog;

import dev.opflow.api.Port;
import java.util.Locale;

/** What a wire carries. */
public enum Cargo {
  TABLE,
  MODEL;

  /** What a port takes or gives. */
  public static Cargo of(Port port) {
    return switch (port) {
      case Port.OfTable _ -> TABLE;
      case Port.OfModel _ -> MODEL;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
