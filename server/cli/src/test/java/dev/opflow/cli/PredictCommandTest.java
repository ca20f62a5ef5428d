package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Answer;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PredictCommandTest extends Terminal {
  private static final String HEADER = "zip,day,member,size,weight";

  private Path model;
  private Path scored;

  /** The zip codes and the dates are of the kind that a few rows leave in doubt. */
  @BeforeEach
  void train() throws IOException {
    file("train.csv", HEADER + ",y\n" + rows(60, row -> row(row) + (row % 3 == 0 ? ",a" : ",b")));
    model = folder.resolve("m.opmodel");
    scored = folder.resolve("scored.csv");
    run(
        """
        'read': {'operator': 'read-file', 'settings': {'path': 'train.csv'}},
        'roles': {'operator': 'set-roles', 'inputs': {'table': 'read'}, 'settings': {'label': 'y'}},
        'learn': {'operator': 'logistic-classifier', 'inputs': {'table': 'roles'}},
        'save': {'operator': 'save-model', 'inputs': {'model': 'learn'}, 'settings': {'path': 'm.opmodel'}}""");
  }

  @Test
  void everyFormatGetsWhatTheCanvasWrites() throws IOException {
    // Only the last row needs a byte-order mark, and it lies beyond the first blocks.
    Path input =
        file(
            "new.csv",
            "note,prediction,"
                + HEADER
                + "\n"
                + rows(4_000, row -> (row == 3_999 ? "Zürich" : "n" + row) + ",mine," + row(row)));
    for (String ending : List.of("csv", "tsv.gz", "json", "jsonl", "parquet", "xlsx")) {
      Path output = folder.resolve("out." + ending);
      assertThat(opflow("predict", model, input, "-o", output).out())
          .isEqualTo("Scored 4,000 rows into %s.%n", output);
      run(
          """
          'read': {'operator': 'read-file', 'settings': {'path': '%s'}},
          'load': {'operator': 'load-model', 'settings': {'path': 'm.opmodel'}},
          'predict': {'operator': 'predict', 'inputs': {'table': 'read', 'model': 'load'}},
          'write': {'operator': 'write-file', 'inputs': {'table': 'predict'}, 'settings': {'path': 'canvas.%s'}}"""
              .formatted(input.getFileName(), ending));
      if (!ending.equals("xlsx")) { // A workbook is packed in the pieces that its rows come in.
        assertThat(output).hasSameBinaryContentAs(folder.resolve("canvas." + ending));
      }

      opflow("predict", model, output, "-o", scored, "--threads", 1);
      assertThat(Files.readAllLines(scored).subList(1, 4_001))
          .allSatisfy(line -> assertThat(line).matches(".*,mine,.*(,[ab](,[^,]+){3})\\1"));
    }
  }

  @Test
  void aPathAsTheEditorShowsItLeadsToTheWorkspace() throws IOException {
    Path saved = Files.createDirectories(folder.resolve("outputs")).resolve("m.opmodel");
    Files.copy(model, saved);

    assertThat(opflow("predict", "outputs/m.opmodel", folder.resolve("train.csv"), "-o", scored))
        .returns(2, Answer::status)
        .matches(answer -> answer.err().contains("Did you mean \"%s\"?".formatted(saved)));
  }

  @Test
  void columnsAreReadAsTheModelKnowsThem() throws IOException {
    String expected =
        probabilities(HEADER, "1.50,2024-01-02,true,7,2.5", "1.50,2024-01-02,false,7,");

    assertThat(
            probabilities(
                "weight;Size;member;DAY;ZIP", "2,5;007;1;20240102;1.50", "n/a;7;0;20240102;1.50"))
        .isEqualTo(expected);
    assertThat(Files.readAllLines(scored).get(1)).contains(",true,2024-01-02,1.50,");
    assertThat(probabilities(HEADER, "1.50,2024-01-02,no,7,"))
        .isEqualTo(expected.lines().toList().getLast());
    assertThat(probabilities(HEADER, "1.50,2024-01-02,no,7.5,"))
        .isNotEqualTo(expected.lines().toList().getLast());
    assertThat(probabilities(HEADER)).isEmpty();
    assertThat(scored).content().startsWith(HEADER + ",prediction,confidence,probability_a");
  }

  @Test
  void whatTheReaderCannotKnowIsAskedForAndCanBeSet() throws IOException {
    String expected = probabilities(HEADER, "1.50,2024-02-01,true,7,2.5");
    Path input = file("new.csv", HEADER + "\n1.50,01/02/2024,true,7,2.5\n");

    assertThat(predict(input).err()).contains("01/02/2024", "--set read.dateOrder=");
    assertThat(predict(input, "--set", "read.dateOrder=day-first").status()).isZero();
    assertThat(scored).content().endsWith(expected + "\n");
    assertThat(predict(input, "--set", "read.dateOrdr=day-first"))
        .returns(2, Answer::status)
        .matches(answer -> answer.err().contains("Did you mean \"dateOrder\"?"));
    assertThat(predict(input, "--set", "dateOrder").err()).contains("read.SETTING=VALUE");
  }

  @Test
  void aFailureNamesItsCauseAndLeavesTheOldOutput() throws IOException {
    Files.writeString(scored, "old");
    Path absent = file("absent.csv", "member,size,weight\ntrue,7,2.5\n");
    Path late =
        file(
            "late.csv",
            HEADER + "\n" + rows(60_000, row -> row(row)) + "1.50,2024-01-02,no,big,1\n");

    assertThat(predict(absent))
        .returns(2, Answer::status)
        .matches(answer -> answer.err().contains("needs the columns \"zip\", \"day\""));
    assertThat(predict(late))
        .returns(1, Answer::status)
        .matches(
            answer ->
                answer.err().matches("(?s).*\"size\" has \"big\" in line 60002.*Correct it, or.*"));
    JsonNode report = opflow("predict", absent, absent, "-o", scored, "--json").json();
    assertThat(report.path("status").asString()).isEqualTo("invalid");
    assertThat(report.at("/problems/0/message").asString()).contains("not a model file");
    assertThat(opflow("predict", model, late, "-o", model).err()).contains("which format to write");
    assertThat(scored).hasContent("old");
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void unseenCategoriesAreCountedHoweverManyThereAre() throws IOException {
    Path input =
        file("new.csv", HEADER + "\n" + rows(300, row -> "z" + row / 2 + ",2024-01-02,no,7,1"));

    JsonNode report = predict(input, "--json").json();

    assertThat(report.path("rows").asInt()).isEqualTo(300);
    assertThat(report.at("/unseen/zip")).hasSize(100);
    assertThat(report.at("/unseen/zip/z0").asInt()).isEqualTo(2);
    assertThat(report.path("notices").toString()).contains("In 200 rows", "z0", "in 100 more rows");
  }

  @Test
  void aWrongCallIsToldAsJsonToo() {
    JsonNode report = opflow("predict", model, "--json").json();

    assertThat(report.path("status").asString()).isEqualTo("invalid");
    assertThat(report.at("/problems/0/message").asString()).contains("--output");
  }

  @Test
  void aFileOfTwiceTheHeapIsScored() throws Exception {
    Path input = folder.resolve("large.csv");
    try (BufferedWriter out = Files.newBufferedWriter(input)) {
      out.write("note," + HEADER + "\n");
      for (int row = 0; row < 400_000; row++) {
        out.write("note " + row + "x".repeat(300) + ",z" + row + ",2024-01-02,true,7,2.5\n");
      }
    }
    Object[] call = {"predict", model, input, "-o", scored, "--threads", 2, "--workspace", folder};

    Process process =
        Program.of(List.of("-Xmx64m", Program.QUICK_START), Main.class, call)
            .redirectErrorStream(true)
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("Scored 400,000 rows");
    assertThat(Files.size(scored)).isGreaterThan(2 * (64L << 20));
  }

  private static String row(int row) {
    return "%s,2024-01-%02d,%s,%d,%s"
        .formatted(
            List.of("1.50", "007", "x").get(row % 3),
            1 + row % 28,
            row % 2 == 0,
            row % 11,
            row % 7 / 2.0);
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
  }

  /** The last column of each scored line. */
  private String probabilities(String... lines) throws IOException {
    Answer answer = predict(file("new.csv", String.join("\n", lines) + "\n"));
    assertThat(answer.status()).as(answer.err()).isZero();
    assertThat(answer.out()).doesNotContain("never saw");
    return Files.readAllLines(scored).stream()
        .skip(1)
        .map(line -> line.substring(line.lastIndexOf(',') + 1))
        .collect(Collectors.joining("\n"));
  }

  private Answer predict(Path input, Object... more) {
    return opflow(
        Stream.concat(Stream.of("predict", model, input, "-o", scored), Stream.of(more)).toArray());
  }

  private void run(String nodes) throws IOException {
    Path flow =
        file("f.flow.json", "{'format': 1, 'nodes': {%s}}".formatted(nodes).replace('\'', '"'));
    Answer answer = opflow("run", flow, "--no-cache");
    assertThat(answer.status()).as(answer.out()).isZero();
  }
}
