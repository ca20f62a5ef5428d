package dev.opflow.engine.python;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.python.Code;
import dev.opflow.api.table.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The flow's part of a script as it grows: its lines, its names, and what the user must know. */
final class Script {
  /** Python's own words, and the names that writers use for what they need only briefly. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          and as assert async await break class continue def del elif else except finally for from
          global if import in is lambda nonlocal not or pass raise return try while with yield
          abs all any bool dict enumerate filter float format input int isinstance len list map max
          min next object open print range reversed round set sorted str sum super tuple type zip
          inputs memory path rows splits steps table test train transform_input verbose
          """
              .split("\\s+", -1));

  private final Library library;
  private final List<String> lines = new ArrayList<>();
  private final Set<PythonScript.Caveat> caveats = new LinkedHashSet<>();
  private final Set<String> packages = new TreeSet<>();
  private final Set<String> variables = new HashSet<>();
  private final Map<String, String> stageNames = new HashMap<>();

  Script(Library library) {
    this.library = library;
  }

  /** A script for trying something out. Only its names and its caveats are of use. */
  Script scratch() {
    Script scratch = new Script(library);
    scratch.stageNames.putAll(stageNames);
    return scratch;
  }

  Library library() {
    return library;
  }

  List<String> lines() {
    return lines;
  }

  List<PythonScript.Caveat> caveats() {
    return List.copyOf(caveats);
  }

  Set<String> packages() {
    return packages;
  }

  void code(Code statement) {
    lines.addAll(LineBreaks.ofCode(statement.text()));
  }

  void comment(String text) {
    lines.addAll(LineBreaks.ofComment("", text));
  }

  void emptyLine() {
    lines.add("");
  }

  void caveat(PythonScript.Caveat caveat) {
    if (caveats.add(caveat)) {
      comment((caveat.isLeftOut() ? "Not exported: " : "Differs from Opflow: ") + caveat.message());
    }
  }

  /** A variable that nothing else is called. */
  Code variable(String wanted) {
    String name = identifier(wanted);
    boolean isFree = !RESERVED.contains(name) && !library.has(name);
    String fresh = Schema.freshName(isFree ? name : name + "_", variables::contains);
    variables.add(fresh);
    return new Code(fresh);
  }

  /** What a node is called in a pipeline. */
  String stageName(String node) {
    if (!stageNames.containsKey(node)) {
      stageNames.put(
          node,
          Schema.freshName(
              identifier(node), name -> RESERVED.contains(name) || stageNames.containsValue(name)));
    }
    return requireNonNull(stageNames.get(node));
  }

  /** Plain ASCII, since Python would take some other spellings for one name. */
  private static String identifier(String text) {
    String words =
        text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip().replace(' ', '_');
    return words.matches("[a-z].*") ? words : ("data_" + words).replaceFirst("_$", "");
  }
}
