package dev.opflow.engine.python;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.python.Code;
import dev.opflow.engine.plan.Plan;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a script together: what it needs, how it differs, its imports and helpers, and the flow. */
final class ScriptText {
  /** The package behind each module that is not Python's own, where they are not named alike. */
  private static final Map<String, String> PACKAGES =
      Map.of("pandas", "pandas>=3", "sklearn", "scikit-learn>=1.9");

  private static final Set<String> STANDARD_MODULES =
      Set.of(
          "collections",
          "contextlib",
          "csv",
          "datetime",
          "functools",
          "glob",
          "gzip",
          "itertools",
          "json",
          "math",
          "os",
          "pathlib",
          "re",
          "sqlite3",
          "sys",
          "typing");

  /** NumPy takes seeds of 32 bits. */
  private static final long SEEDS = 1L << 32;

  private final Plan plan;
  private final Optional<Path> place;

  ScriptText(Plan plan, Optional<Path> place) {
    this.plan = plan;
    this.place = place;
  }

  String of(Script script) {
    String flow = String.join("\n", script.lines()).strip();
    List<String> helpers = script.library().definitionsFor(flow);
    String constants = constants(String.join("\n", helpers) + "\n" + flow, script.library());
    List<Library.Import> imports =
        script.library().importsFor(String.join("\n", helpers) + "\n" + constants + "\n" + flow);

    String opening =
        Stream.of(
                requirements(imports, script.packages()),
                introduction(script.caveats()),
                importLines(imports, true),
                importLines(imports, false),
                constants)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n\n"));
    return Stream.of(List.of(opening), helpers, List.of("# --- The flow ---\n\n" + flow))
        .flatMap(List::stream)
        .collect(Collectors.joining("\n\n\n", "", "\n"));
  }

  /** In the form of PEP 723, from which uv and pipx install them. */
  private static String requirements(List<Library.Import> imports, Set<String> further) {
    Set<String> packages = new TreeSet<>(further);
    imports.stream()
        .map(ScriptText::root)
        .filter(module -> !STANDARD_MODULES.contains(module))
        .forEach(module -> packages.add(PACKAGES.getOrDefault(module, module)));
    return "# /// script\n# dependencies = %s\n# ///".formatted(Code.literal(packages));
  }

  private String introduction(List<PythonScript.Caveat> caveats) {
    List<String> lines =
        new ArrayList<>(
            LineBreaks.ofComment(
                "", "The flow \"%s\", exported from Opflow.".formatted(plan.flow().name())));
    if (!caveats.isEmpty()) {
      lines.addAll(List.of("#", "# Where this script is not the same as the flow:"));
      caveats.forEach(caveat -> lines.addAll(LineBreaks.ofComment("- ", caveat.toString())));
    }
    return String.join("\n", lines);
  }

  private static String importLines(List<Library.Import> imports, boolean standard) {
    Set<String> modules = new TreeSet<>();
    Map<String, Set<String>> names = new TreeMap<>();
    for (Library.Import one : imports) {
      if (STANDARD_MODULES.contains(root(one)) != standard) {
        continue;
      }
      if (one.isModule()) {
        modules.add(
            "import "
                + one.module()
                + (one.name().equals(one.module()) ? "" : " as " + one.name()));
      } else {
        names.computeIfAbsent(one.module(), _ -> new TreeSet<>()).add(one.name());
      }
    }
    List<String> lines = new ArrayList<>(modules);
    names.forEach(
        (module, imported) -> {
          List<String> broken =
              LineBreaks.ofCode(
                  "from %s import (%s)".formatted(module, String.join(", ", imported)));
          lines.addAll(
              broken.size() == 1 ? List.of(broken.getFirst().replaceAll("[()]", "")) : broken);
        });
    return String.join("\n", lines);
  }

  private String constants(String code, Library library) {
    Set<String> names = Tokens.names(code);
    List<String> lines = new ArrayList<>();
    if (names.contains("FOLDER")) {
      lines.add("FOLDER = %s  # The flow's paths start here.".formatted(folder()));
    }
    if (names.contains("SEED")) {
      lines.add("SEED = " + Math.floorMod(plan.flow().seed(), SEEDS));
    }
    if (library.importsFor(code).stream().anyMatch(one -> root(one).equals("sklearn"))) {
      lines.add("set_config(transform_output=\"pandas\")");
    }
    if (names.contains("print")) {
      // By default, one large score puts its whole column into powers of ten.
      lines.add("pd.set_option(\"display.float_format\", \"{:.6g}\".format)");
    }
    return String.join("\n", lines);
  }

  /** From the script's own place if the two are near, so that they can be moved together. */
  private Code folder() {
    Path folder = plan.folder().toAbsolutePath().normalize();
    return place
        .map(own -> own.toAbsolutePath().normalize())
        .filter(own -> folder.startsWith(requireNonNullElse(own.getParent(), own)))
        .map(own -> own.relativize(folder).toString().replace(File.separatorChar, '/'))
        .map(
            way ->
                way.isEmpty()
                    ? Code.of("Path(__file__).parent")
                    : Code.of("Path(__file__).parent / %s", way))
        .orElse(Code.of("Path(%s)", folder.toString()));
  }

  private static String root(Library.Import one) {
    return one.module().replaceFirst("\\..*", "");
  }
}
