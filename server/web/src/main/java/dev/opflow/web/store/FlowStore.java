package dev.opflow.web.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.AtomicFile;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.LockFile;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.Example;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists, creates, renames and deletes the flow files at the top of the workspace. */
public final class FlowStore {
  private static final String PLAIN_NAME = "[^/\\\\\\x00]*" + Pattern.quote(FlowFile.SUFFIX);

  /** None starts with a dot, so a file has one name, and nothing hidden is reached. */
  private static final String FOLDERS = "([^./\\\\\\x00][^/\\\\\\x00]*/){0,16}";

  /** Flows share this many locks, so that none is left behind by a flow that is gone. */
  private static final int LOCKS = 64;

  private final Engine engine;
  private final Examples examples;
  private final Path root;
  private final Path trash;

  /** The flows of the engine's workspace. */
  public FlowStore(Engine engine, Examples examples) {
    this.engine = engine;
    this.examples = examples;
    this.root = engine.workspace().root();
    this.trash = engine.workspace().internal().resolve("trash");
  }

  /** The flows, the templates and the trash. */
  public Answer.Flows list() {
    Comparator<Answer.FlowCard> latestFirst =
        Comparator.comparingLong(Answer.FlowCard::modified).reversed();
    return new Answer.Flows(
        FlowCards.in(root, this::existing).sorted(latestFirst).toList(),
        FlowCards.in(examples.folder(), examples.folder()::resolve)
            .filter(card -> !card.component())
            .toList(),
        flowFiles(examples.folder()).stream().filter(examples::isUntouched).toList(),
        FlowCards.in(trash, this::trashed).sorted(latestFirst).toList());
  }

  /**
   * Where a flow file is, once links are followed. It must exist, inside the workspace. A component
   * may lie in a subfolder.
   */
  public Path existing(String file) {
    if (!file.matches(FOLDERS + PLAIN_NAME)) {
      throw noFlow(file);
    }
    try (FlowResources resources = engine.resources(root)) {
      Path found = resources.locate(new OutputFile(file));
      if (!Files.isRegularFile(found)) {
        throw noFlow(file);
      }
      return found;
    }
  }

  /** Makes an empty flow, or a copy of a template. Gives its file. */
  public String create(String name, Optional<String> template) {
    if (template.isEmpty()) {
      return add(fileNameFor(name), FlowFile.empty(name).bytes());
    }
    FlowFile example = FlowFile.read(within(examples.folder(), template.get()));
    try {
      examples.copy("data");
      examples.copyComponentsOf(example);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return add(fileNameFor(name), named(example, name).bytes());
  }

  /** Stores a flow file as it is, once it proves to be one. Gives its file. */
  public String importFlow(String fileName, String content) {
    byte[] bytes = content.getBytes(UTF_8);
    FlowFile.parse(bytes);
    return add(FileName.of(FileName.from(fileName).stem(), FlowFile.SUFFIX), bytes);
  }

  /** Copies a flow under another name. Gives the copy's file. */
  public String duplicate(String file, String name) {
    return add(fileNameFor(name), named(FlowFile.read(existing(file)), name).bytes());
  }

  /** Renames a flow and, unless that would break another flow, its file. Gives the file. */
  public String rename(String file, String name) {
    Path source = existing(file);
    return exclusively(
        file,
        () -> {
          save(file, named(FlowFile.read(source), name).bytes());
          return fileNameFor(name).toString().equals(file) || isReferredTo(file)
              ? file
              : move(within(root, file), root, fileNameFor(name));
        });
  }

  /** Moves a flow to the trash. Gives its file there. */
  public String delete(String file) {
    Path source = within(root, file);
    return exclusively(file, () -> move(source, trash, FileName.from(file)));
  }

  /** Takes a flow out of the trash. Gives its file. */
  public String restore(String file) {
    return move(within(trash, file), root, FileName.from(file));
  }

  /** Does the work while no other thread or server changes that flow, under any of its names. */
  public <T> T exclusively(String file, LockFile.Work<T> work) {
    try {
      int hash = Access.real(root.resolve(file)).toFile().getName().hashCode();
      return engine.workspace().lock("flow-" + Math.floorMod(hash, LOCKS)).inTurn(work);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Replaces a flow file's content, durably. */
  public void save(String file, byte[] content) {
    try (FlowResources resources = engine.resources(root)) {
      resources.write(new OutputFile(file), temporary -> Files.write(temporary, content));
    }
  }

  /** A deleted link is not followed, since it may lead out of the workspace. */
  private Path trashed(String file) {
    if (Files.isSymbolicLink(trash.resolve(file))) {
      throw new ProblemException("This is a link to a flow file.");
    }
    return trash.resolve(file);
  }

  /** A component may be used from anywhere, and takes its rows from the flow of its example. */
  private boolean isReferredTo(String file) {
    return !file.matches(PLAIN_NAME)
        || FlowFile.read(existing(file)).document().has("component")
        || flowFiles(root).stream().flatMap(this::filesNamedIn).anyMatch(file::equals);
  }

  private Stream<String> filesNamedIn(String file) {
    try {
      Flow flow = FlowFile.read(existing(file)).flow();
      return Stream.concat(
          flow.nodes().values().stream().map(Node::operator),
          flow.example().map(Example::flow).stream());
    } catch (InvalidFlowException | ProblemException _) {
      return Stream.empty();
    }
  }

  private String add(FileName name, byte[] content) {
    return takeFreeName(root, name, file -> save(file.getFileName().toString(), content));
  }

  private String move(Path source, Path folder, FileName name) {
    return takeFreeName(folder, name, file -> AtomicFile.move(source, file));
  }

  private String takeFreeName(Path folder, FileName name, Resources.Writer writer) {
    Predicate<String> taken = file -> Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS);
    try {
      return engine
          .workspace()
          .naming()
          .inTurn(
              () -> {
                String free = name.firstFree(taken);
                writer.writeTo(folder.resolve(free));
                return free;
              });
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static FileName fileNameFor(String name) {
    return FileName.of(
        name.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", "-"), FlowFile.SUFFIX);
  }

  private static FlowFile named(FlowFile flow, String name) {
    return flow.edited(List.of(new Change(List.of("name"), Json.tree(name))));
  }

  private static Path within(Path folder, String file) {
    if (!file.matches(PLAIN_NAME) || !Files.isRegularFile(folder.resolve(file))) {
      throw noFlow(file);
    }
    return folder.resolve(file);
  }

  private static ProblemException noFlow(String file) {
    return new ProblemException("There is no flow file \"%s\".".formatted(file));
  }

  /** The names of the flow files in a folder. */
  public static List<String> flowFiles(Path folder) {
    String[] names =
        folder.toFile().list((_, name) -> name.endsWith(FlowFile.SUFFIX) && !name.startsWith("."));
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }
}
