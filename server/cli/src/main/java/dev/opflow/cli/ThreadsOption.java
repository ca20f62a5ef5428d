package dev.opflow.cli;

import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The option of the commands that compute. */
final class ThreadsOption {
  private static final int MAX_THREADS = 1024;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = ThreadCount.class,
      description = "How many threads to use (default: all cores). Results do not depend on it.")
  private int count = Runtime.getRuntime().availableProcessors();

  int count() {
    return count;
  }

  static final class ThreadCount implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return WholeNumber.read(text, 1, MAX_THREADS);
    }
  }
}
