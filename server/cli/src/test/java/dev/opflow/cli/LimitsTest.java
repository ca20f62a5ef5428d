package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.files.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Past each limit of docs/security.md, a server with little memory refuses, and lives on. */
class LimitsTest {
  private static final int MEGABYTE = 1 << 20;
  private static final String IRIS =
      """
      'read': {'operator': 'read-file', 'settings': {'path': 'data/iris.csv'}},
      'roles': {'operator': 'set-roles', 'inputs': {'table': 'read'}, 'settings': {'label': 'species'}}
      """;

  @TempDir static Path workspace;
  private static CappedServer server;

  @BeforeAll
  static void start() throws IOException {
    server = new CappedServer(workspace, 300);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void theServerStillAnswers() throws Exception {
    assertThat(server.send("GET", "/healthz", "")).isEqualTo("ok\n");
    assertThat(new Workspace(workspace).faultLog()).doesNotExist();
  }

  @Test
  void sizesOfUploadsRequestsAndMessages() throws Exception {
    assertThat(server.announceUpload((20L << 30) + 1)).contains("413", "up to 20 GB");
    for (String path : List.of("/v1/runs", "/v1/models/a:predict")) {
      assertThat(server.send("POST", path, " ".repeat(16 * MEGABYTE + 1))).contains("up to 16 MB");
    }
    String tooLong = " ".repeat(32 * MEGABYTE + 1);
    assertThat(server.refusalOf(tooLong)).isEqualTo("A message may have up to 32 MB.");
    assertThat(server.refusalOfOneFrame(tooLong)).isEqualTo("A message may have up to 32 MB.");
    assertThat(server.refusalOf(new byte[1])).contains("as text");
  }

  @Test
  void sqlThatIsTooLargeToCheck() throws Exception {
    String doubling = "len(" + "hex(".repeat(29) + "chr(120)" + ")".repeat(30);
    String node =
        "'n': {'operator': 'formula', 'inputs': {'table': 'roles'}, 'settings': {'expression': '%s'}}"
            .formatted(doubling);
    assertThat(run(IRIS, node)).contains("limit of 512 MB");
  }

  @Test
  void depthAndPartsOfJson() throws Exception {
    Map<String, String> refusals =
        Map.of(
            "[".repeat(MEGABYTE),
            "more than 100 deep",
            "[" + "{},".repeat(5 * MEGABYTE) + "{}]",
            "more than 1,000,000 parts",
            "9".repeat(MEGABYTE),
            "absurdly long number");
    for (Map.Entry<String, String> json : refusals.entrySet()) {
      Files.writeString(workspace.resolve("large.flow.json"), json.getKey());

      assertThat(server.refusalOf(json.getKey())).contains(json.getValue());
      assertThat(server.send("POST", "/v1/runs", json.getKey())).contains(json.getValue());
      assertThat(server.send("POST", "/v1/runs", "{\"flow\": \"large.flow.json\"}"))
          .contains(json.getValue());
    }
  }

  @Test
  void nodesAlsoOnceComponentsAreFlattened() throws Exception {
    assertThat(run(each(2_001, "'n%d': {'operator': 'sort'}"))).contains("the limit is 2000");

    String operator = "generate-data";
    for (int level = 0; level < 12; level++) {
      String nodes = each(10, "'n%d': {'operator': '" + operator + "'}");
      operator = "level" + level + ".flow.json";
      Files.writeString(workspace.resolve(operator), flow(nodes));
    }
    assertThat(run("'all': {'operator': '" + operator + "'}")).contains("the limit of 5000");
  }

  @Test
  void theLongestChainIsTrainedAndServedAndALongerOneIsRefused() throws Exception {
    assertThat(runChainOf(500)).contains("\"state\": \"done\"");
    assertThat(
            server.send("POST", "/v1/models/long:predict", "{\"instances\": [[5, 3.5, 1.4, 0.2]]}"))
        .contains("\"prediction\":\"setosa\"");

    assertThat(runChainOf(2_000)).contains("follows 500 others in one chain");
  }

  @Test
  void columnsOfAFileAndOfATable() throws Exception {
    Files.writeString(workspace.resolve("wide.csv"), (each(20_000, "c%d") + "\n").repeat(2));
    assertThat(run(read("wide.csv"))).contains("more than 16384 columns");

    String join =
        "'n%d': {'operator': 'join', 'inputs': {'table': '%2$s', 'right': '%2$s'}, 'settings': {'on': 'c0'}}";
    Files.writeString(
        workspace.resolve("wide.csv"), each(4_000, "c%d") + "\n" + each(4_000, "%d") + "\n");
    assertThat(run(read("wide.csv"), chain(40, "read", join))).contains("the limit is 100,000");
  }

  @Test
  void categoriesAsClassesAndAsColumns() throws Exception {
    Files.writeString(
        workspace.resolve("many.csv"),
        "word,x\n" + each(60_000, "w%1$d;%1$d\n").replace(",", "").replace(';', ',').repeat(2));
    String read = read("many.csv");

    assertThat(
            run(
                read,
                "'roles': {'operator': 'set-roles', 'inputs': {'table': 'read'}, 'settings': {'label': 'word'}}",
                "'learn': {'operator': 'mlp-classifier', 'inputs': {'table': 'roles'}}"))
        .containsPattern("1,?000");
    assertThat(
            run(
                read,
                "'pivot': {'operator': 'pivot', 'inputs': {'table': 'read'}, 'settings': {'column': 'word'}}"))
        .containsPattern("5,?000");
  }

  @Test
  void sizesOfNetworks() throws Exception {
    String learner = "'learn': {'operator': '%s', 'inputs': {'table': 'roles'}, 'settings': {%s}}";
    String wide = "{'kind': 'dense', 'units': 10000}";

    assertThat(
            run(IRIS, learner.formatted("mlp-classifier", "'hidden': [" + each(50, "10000") + "]")))
        .containsPattern("20,000,000|20 million");
    assertThat(run(IRIS, learner.formatted("mlp-classifier", "'hidden': [" + each(51, "1") + "]")))
        .contains("at most 50 hidden layers");
    assertThat(
            run(IRIS, learner.formatted("deep-classifier", "'layers': [" + each(100, wide) + "]")))
        .contains("limit is 50,000,000");
    assertThat(
            run(IRIS, learner.formatted("deep-classifier", "'layers': [" + each(101, wide) + "]")))
        .contains("limit is 100");
  }

  @Test
  void unpackedSizesOfFilesAndModels() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream megabyte = new GZIPOutputStream(packed)) {
      megabyte.write(("x".repeat(1_023) + "\n").repeat(1_024).getBytes(UTF_8));
    }
    try (OutputStream members = Files.newOutputStream(workspace.resolve("a.csv.gz"))) {
      for (int count = 0; count < 1_000; count++) {
        packed.writeTo(members);
      }
    }
    assertThat(run(read("a.csv.gz"))).contains("unpacks to more than 256 MB");

    zip("a.xlsx", "xl/workbook.xml", " ", 300);
    assertThat(run(read("a.xlsx"))).contains("unpacks to more than 256 MB");

    String load = "'load': {'operator': 'load-model', 'settings': {'path': 'a.opmodel'}}";
    zip("a.opmodel", "header.json", " ", 17);
    assertThat(run(load)).contains("the limit is 16 MB");
    zip("a.opmodel", "header.json", "{},", 5);
    assertThat(run(load)).contains("header.json needs 640 MB of memory");
  }

  @Test
  void starsOfAPattern() throws Exception {
    Files.writeString(workspace.resolve("a".repeat(200)), "");

    assertThat(run(read("*a".repeat(30) + "b"))).contains("limit of 8 stars");
  }

  private static String runChainOf(int nodes) throws Exception {
    String step =
        "'n%d': {'operator': 'scale', 'inputs': {'table': '%s'}, 'settings': {'columns': 'petal_width'}}";
    return run(
        IRIS,
        chain(nodes - 4, "roles", step),
        "'learn': {'operator': 'tree-classifier', 'inputs': {'table': 'n%d'}}".formatted(nodes - 5),
        "'save': {'operator': 'save-model', 'inputs': {'model': 'learn'}, 'settings': {'path': 'models/long.opmodel'}}");
  }

  /** Nodes from a template that takes a number, and the name of the node before. */
  private static String chain(int count, String first, String template) {
    return IntStream.range(0, count)
        .mapToObj(index -> template.formatted(index, index == 0 ? first : "n" + (index - 1)))
        .collect(joining(","));
  }

  /** An archive whose one entry is a list in which a text stands that many million times. */
  private static void zip(String file, String entry, String text, int millions) throws IOException {
    byte[] million = text.repeat(MEGABYTE).getBytes(UTF_8);
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(workspace.resolve(file)))) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry(entry));
      zip.write('[');
      for (int count = 0; count < millions; count++) {
        zip.write(million);
      }
    }
  }

  private static String each(int count, String template) {
    return IntStream.range(0, count).mapToObj(template::formatted).collect(joining(","));
  }

  private static String read(String path) {
    return "'read': {'operator': 'read-file', 'settings': {'path': '%s'}}".formatted(path);
  }

  private static String flow(String... nodes) {
    return "{'format': 1, 'nodes': {%s}}".formatted(String.join(",", nodes)).replace('\'', '"');
  }

  /** The refusal, or the run's entry, which has its first problem. */
  private static String run(String... nodes) throws Exception {
    return server.send("POST", "/v1/runs?wait=120", "{\"document\": " + flow(nodes) + "}");
  }
}
