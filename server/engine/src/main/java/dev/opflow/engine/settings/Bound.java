package dev.opflow.engine.settings;

import dev.opflow.api.ProblemException;
import java.util.List;
import java.util.Optional;

/**
 * A node's settings, as far as they could be read.
 *
 * @param settings the record, with defaults in place of wrong values; empty if none could be made
 * @param mentions the columns and files that the settings name
 */
public record Bound(
    Optional<Record> settings, List<ProblemException> problems, List<Mention> mentions) {
  /** A column or a file, and the setting that names it. */
  public record Mention(String setting, SettingType type, String name) {}

  /** The files that are read, or those that are written. */
  public List<Mention> files(boolean written) {
    return mentions.stream()
        .filter(mention -> mention.type().equals(new SettingType.FilePath(written)))
        .toList();
  }
}
