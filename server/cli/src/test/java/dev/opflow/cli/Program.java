package dev.opflow.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Opflow in a process of its own, with the launcher's options and the classes under test. */
public final class Program {
  /** For a short life, the optimising compiler costs more than it gains. */
  public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private Program() {}

  /** The call of a main class with further options for Java. */
  public static ProcessBuilder of(List<String> options, Class<?> main, Object... arguments) {
    List<String> words = new ArrayList<>();
    words.add(ProcessHandle.current().info().command().orElseThrow());
    words.add("@" + Terminal.PROJECT.resolve("scripts/java.options"));
    words.add("-Dopflow.home=" + Terminal.PROJECT);
    words.add("-XX:+UseSerialGC");
    words.addAll(options);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Stream.of(arguments).map(Object::toString).forEach(words::add);
    return new ProcessBuilder(words);
  }
}
