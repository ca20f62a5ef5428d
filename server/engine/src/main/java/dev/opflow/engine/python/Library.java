package dev.opflow.engine.python;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The imports and the definitions that a script may use, by the name that each binds. */
final class Library {
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^(?:import (\\S+)(?: as (\\w+))?|from (\\S+) import (\\([^)]*\\)|.*))$");
  private static final Pattern DEFINITION =
      Pattern.compile("(?m)^(?:def |class |(?=\\w+ = ))(\\w+)");

  private final Map<String, Import> imports = new HashMap<>();
  private final Map<String, String> definitions = new LinkedHashMap<>();

  /** A module under a name, or else a name from a module. */
  record Import(String module, String name, boolean isModule) {}

  void add(String source) {
    for (Matcher found = IMPORT.matcher(source); found.find(); ) {
      if (found.group(1) != null) {
        String name = requireNonNullElse(found.group(2), found.group(1));
        imports.put(name, new Import(found.group(1), name, true));
      } else {
        for (String name : Tokens.names(found.group(4))) {
          imports.put(name, new Import(found.group(3), name, false));
        }
      }
    }
    for (String block : source.split("\n\n\n", -1)) {
      Matcher found = DEFINITION.matcher(block);
      if (found.find()) {
        definitions.putIfAbsent(found.group(1), block.strip());
      }
    }
  }

  boolean has(String name) {
    return imports.containsKey(name) || definitions.containsKey(name);
  }

  /** The definitions that some code needs, each after those that it needs itself. */
  List<String> definitionsFor(String code) {
    List<String> needed = new ArrayList<>();
    collect(code, new HashSet<>(), needed);
    return needed;
  }

  /** The imports that some code needs. What a library defines is never imported. */
  List<Import> importsFor(String code) {
    return Tokens.names(code).stream()
        .filter(name -> !definitions.containsKey(name))
        .flatMap(name -> Stream.ofNullable(imports.get(name)))
        .toList();
  }

  private void collect(String code, Set<String> seen, List<String> needed) {
    for (String name : Tokens.names(code)) {
      String definition = definitions.get(name);
      if (definition != null && seen.add(name)) {
        collect(definition, seen, needed);
        needed.add(definition);
      }
    }
  }
}
