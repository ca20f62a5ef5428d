package dev.opflow.engine.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.files.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names of the history's files, which alone say what runs a flow has had. There is no index
 * that two processes could fight over, or that could be damaged.
 *
 * <p>A run is {@code ID.FLOW.json.gz}, and the renaming of a flow is {@code ID.FROM.TO.moved},
 * where flows are given by a hash of their name.
 */
final class HistoryFolder {
  private static final String RUN = ".json.gz";
  private static final String MOVE = ".moved";
  private static final int KEY_LENGTH = 16;
  private static final Pattern NAME =
      Pattern.compile(
          RunIds.SHAPE + "\\.\\p{XDigit}{16}(?:\\.json\\.gz|\\.\\p{XDigit}{16}\\.moved)");

  private final Path folder;

  HistoryFolder(Path folder) {
    this.folder = folder;
  }

  static String nameOf(String id, String flow) {
    return id + "." + keyOf(flow) + RUN;
  }

  static String idIn(String name) {
    return name.substring(0, RunIds.LENGTH);
  }

  Path location() {
    return folder;
  }

  Path resolve(String name) {
    return folder.resolve(name);
  }

  /** The file of a run. */
  Optional<String> find(String id) {
    return names().filter(name -> idIn(name).equals(id) && name.endsWith(RUN)).findAny();
  }

  /**
   * The files of all runs or of one flow's, with the latest first.
   *
   * @param unwritten those that may not be on disk yet
   */
  List<String> runs(Optional<String> flow, Collection<String> unwritten) {
    Set<String> keys = new HashSet<>(flow.map(HistoryFolder::keyOf).stream().toList());
    List<String> runs = new ArrayList<>();
    List<String> latestFirst =
        Stream.concat(names(), unwritten.stream())
            .sorted(Comparator.reverseOrder())
            .distinct()
            .toList();
    for (String name : latestFirst) {
      if (name.endsWith(MOVE)) {
        // Runs from before this move belong to the flow that the old name then became.
        boolean becameThisFlow = keys.contains(keyIn(name, 1));
        keys.remove(keyIn(name, 0));
        if (becameThisFlow) {
          keys.add(keyIn(name, 0));
        }
      } else if (flow.isEmpty() || keys.contains(keyIn(name, 0))) {
        runs.add(name);
      }
    }
    return runs;
  }

  void noteMove(String from, String to) throws IOException {
    Path file = resolve(String.join(".", RunIds.next(), keyOf(from), keyOf(to)) + MOVE);
    AtomicFile.write(file, Files::createFile); // Being empty, it fits on a full disk.
  }

  private Stream<String> names() {
    String[] names = folder.toFile().list();
    return names == null ? Stream.empty() : Stream.of(names).filter(NAME.asMatchPredicate());
  }

  private static String keyIn(String name, int position) {
    int start = RunIds.LENGTH + 1 + position * (KEY_LENGTH + 1);
    return name.substring(start, start + KEY_LENGTH);
  }

  private static String keyOf(String flow) {
    return HexFormat.of()
        .toHexDigits(UUID.nameUUIDFromBytes(flow.getBytes(UTF_8)).getMostSignificantBits());
  }
}
