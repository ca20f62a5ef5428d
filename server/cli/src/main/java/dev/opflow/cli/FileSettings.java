package dev.opflow.cli;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.ReadOptions;
import dev.opflow.data.files.WriteOptions;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Bound;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingsForm;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** How {@code opflow predict} reads and writes: the settings of read-file and of write-file. */
record FileSettings(ReadOptions read, WriteOptions write) {
  private static final Pattern OVERRIDE = Pattern.compile("(?s)(read|write)\\.([^=]+)=(.*)");

  /**
   * The defaults, with each {@code read.SETTING=VALUE} and {@code write.SETTING=VALUE}.
   *
   * @throws ProblemException at the first that is wrong
   */
  static FileSettings of(List<String> overrides) {
    ObjectNode read = Json.MAPPER.createObjectNode();
    ObjectNode write = Json.MAPPER.createObjectNode();
    for (String override : overrides) {
      Matcher parts = OVERRIDE.matcher(override);
      if (!parts.matches()) {
        throw new ProblemException(
            "--set takes read.SETTING=VALUE or write.SETTING=VALUE, not \"%s\"."
                .formatted(override));
      }
      (parts.group(1).equals("read") ? read : write)
          .set(parts.group(2), Json.valueOrText(parts.group(3)));
    }
    return new FileSettings(
        read.isEmpty() ? ReadOptions.withTypes(Map.of()) : bind(ReadOptions.class, read),
        write.isEmpty() ? WriteOptions.DEFAULT : bind(WriteOptions.class, write));
  }

  /** How to change the reading's setting that a problem is about, if it is about one. */
  static String hint(ProblemException problem) {
    return problem
        .setting()
        .filter(name -> form(ReadOptions.class).settings().stream().anyMatch(is(name)))
        .map(
            name ->
                " Here that is --set "
                    + switch (name) {
                      case "types" -> "'read.types={\"COLUMN\": \"TYPE\"}'.";
                      case "missing" -> "'read.missing=[\"TEXT\"]'.";
                      default -> "read.%s=VALUE.".formatted(name);
                    })
        .orElse("");
  }

  private static Predicate<Setting> is(String name) {
    return setting -> setting.name().equals(name);
  }

  private static <T extends Record> T bind(Class<T> type, ObjectNode stated) {
    Bound bound = form(type).bind(stated);
    if (!bound.problems().isEmpty()) {
      throw new ProblemException(bound.problems().getFirst().getMessage());
    }
    return type.cast(bound.settings().orElseThrow());
  }

  private static SettingsForm form(Class<? extends Record> type) {
    return new SettingsForm(type, List.of());
  }
}
