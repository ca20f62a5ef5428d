package dev.opflow.web;

import static dev.opflow.testkit.Attempts.assertClear;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.selection.Bins;
import dev.opflow.api.selection.Cases;
import dev.opflow.api.selection.Categories;
import dev.opflow.api.selection.Scale;
import dev.opflow.api.selection.Selection;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.testkit.Attempts;
import dev.opflow.testkit.Mangler;
import dev.opflow.web.protocol.Call;
import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;

/** Whatever a client sends, it gets an answer that is clear, and the server carries on. */
@Timeout(value = 6, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadRequestsTest extends RunningServer {
  private static final String COUNTING = "counting.flow.json";
  private static final String FLOW_TEXT =
      """
      {"format": 1, "name": "Counting", "parameters": {"least": {"type": "number", "default": 1}},
       "nodes": {
         "read": {"operator": "read-file", "settings": {"path": "data/small.csv"}},
         "more": {"operator": "formula", "inputs": {"table": "read"}, "settings":
           {"column": "day", "expression": {"$text": ["DATE '2024-01-01' + n::INT + ", {"$parameter": "least"}]}}},
         "chart": {"operator": "histogram", "inputs": {"table": "more"}, "settings": {"column": "n"}}},
       "layout": {"read": [0, 0]}}
      """;

  @BeforeEach
  void writeFlow() throws IOException {
    Files.writeString(workspace.resolve(COUNTING), FLOW_TEXT);
  }

  @Test
  void everyKindOfMessageHasASoundExample() {
    assertThat(examples().stream().<Class<?>>map(Request::getClass))
        .containsAll(kindsOf(Request.class).toList());
  }

  @Test
  void aMangledMessageIsAnsweredOrClearlyRefused() throws IOException {
    SocketClient client = open(COUNTING, "tab");
    client.run();
    assertThat(client.await("chart", "done").path("problems")).isEmpty();
    List<Request> questions = examples().stream().filter(Request.Query.class::isInstance).toList();

    // The questions come first, while there are results to ask about.
    for (List<Request> sound : List.of(questions, examples())) {
      Attempts.make(
          400,
          random -> {
            Mangler mangler = new Mangler(random);
            JsonNode message = mangler.mangled(Json.tree(new Call(1, mangler.oneOf(sound))));
            JsonNode answer = client.send(ascii(message));
            assertClear(answer.path("message").asString("Reply"), message);
            if (message.at("/request/type").asString("").matches("Leave|Open")) {
              client.ask(new Request.Open(COUNTING, "tab"));
            }
          });
    }
    assertNoFaultWasLogged();
  }

  @Test
  void anEditIsMadeWhollyOrNotAtAllAndUndoingEachBringsTheFlowBack() throws IOException {
    SocketClient client = open(COUNTING, "tab");
    AtomicLong sequence = new AtomicLong();
    JsonNode original = saved();

    Attempts.make(
        25,
        random -> {
          Mangler mangler = new Mangler(random);
          Deque<List<Change>> undo = new ArrayDeque<>();
          for (int step = 0; step < 6; step++) {
            JsonNode before = saved();
            JsonNode wanted =
                Json.MAPPER.readTree(Json.write(mangler.mangled(before)).getBytes(UTF_8));
            List<Change> changes = difference(before, wanted, List.of());
            Call edit = new Call(1, new Request.Edit(sequence.incrementAndGet(), changes));
            JsonNode answer = client.send(ascii(Json.tree(edit)));
            if (SocketClient.is(answer, "Refusal")) {
              assertClear(answer.path("message").asString(), changes);
              assertThat(saved()).isEqualTo(before);
            } else {
              assertThat(difference(saved(), wanted, List.of())).isEmpty();
              undo.push(difference(saved(), before, List.of()));
            }
            assertClear(client.attempt(new Request.DescribeForm("more")).toString(), wanted);
          }
          for (List<Change> changes : undo) {
            client.ask(new Request.Edit(sequence.incrementAndGet(), changes));
          }
          assertThat(saved()).isEqualTo(original);
        });
    assertNoFaultWasLogged();
  }

  @Test
  void noRouteFailsOnOddNamesAndBodies() throws Exception {
    Files.createDirectories(folder.resolve("editor/assets"));
    Files.writeString(folder.resolve("editor/report.html"), "<!--data-->");
    JsonNode start =
        Json.tree(
            Map.of(
                "flow",
                COUNTING,
                "set",
                Map.of("chart.column", "n"),
                "parameters",
                Map.of("least", 2)));
    HttpRequest.BodyPublisher sound = HttpRequest.BodyPublishers.ofString(ascii(start));
    String run = send(authorised("/v1/runs?wait=60").POST(sound)).body();
    Map<String, String> soundValues =
        new TreeMap<>(
            Map.of(
                "id",
                Json.MAPPER.readTree(run).path("id").asString(),
                "file",
                COUNTING,
                "flow",
                COUNTING,
                "node",
                "read",
                "port",
                "table",
                "name",
                "a",
                "format",
                "csv",
                "path",
                "a.opmodel",
                "before",
                "",
                "version",
                "1"));
    List<Endpoint> endpoints = Endpoint.allOf(routes());

    Attempts.make(
        400,
        random -> {
          Mangler mangler = new Mangler(random);
          Endpoint endpoint = mangler.oneOf(endpoints);
          Map<String, String> values = new TreeMap<>();
          soundValues.forEach(
              (name, value) -> {
                String text = random.nextInt(4) == 0 ? mangler.oddity().asString("[]") : value;
                values.put(name, URLEncoder.encode(text, UTF_8));
              });
          String address =
              endpoint.path(name -> values.getOrDefault(name, "a"))
                  + values.entrySet().stream()
                      .map(Object::toString)
                      .collect(Collectors.joining("&", "?", ""));
          String body = ascii(mangler.mangled(start));
          HttpResponse<String> answer =
              send(
                  authorised(address)
                      .method(endpoint.method(), HttpRequest.BodyPublishers.ofString(body)));
          assertThat(answer.statusCode())
              .as("%s %s %s %s", endpoint, address, body, answer.body())
              .isLessThan(500);
          if (answer.statusCode() >= 400) {
            assertClear(answer.body(), address);
          }
        });
    assertNoFaultWasLogged();
  }

  private static List<Request> examples() {
    Request.Span some = new Request.Span(0, 3);
    Request.ReadPage page =
        new Request.ReadPage(
            "more", "table", some, some, Optional.of(new Request.Order("n", true)));
    List<Condition> conditions =
        List.of(
            Condition.between("n", "1", "3"),
            Condition.of("day", Comparison.AT_LEAST, "2024-01-02"),
            Condition.listing("word", Comparison.ONE_OF, List.of("fig")));
    Stream<Request> selections =
        Stream.of(
                new Bins("n", ColumnType.INTEGER, new double[] {0, 2, 4}, true, false, true),
                new Bins("day", ColumnType.DATE, new double[] {0, 2, 4}, false, true, false),
                new Scale("day", ColumnType.DATE),
                new Scale("n", ColumnType.NUMBER),
                Categories.of("word", List.of("fig", "pear")),
                new Cases(List.of(conditions, conditions)))
            .map(key -> List.of(new Selection.Picked(key, new double[] {0, 1})))
            .map(picks -> new Request.Select("chart", new Selection(Subject.INPUT, picks)));
    Stream<Request> others =
        Stream.of(
            new Request.ListFlows(),
            new Request.ListDataFiles(),
            new Request.CreateFlow("Spare", Optional.of("iris.flow.json")),
            new Request.ImportFlow("spare.flow.json", FLOW_TEXT),
            new Request.DuplicateFlow(COUNTING, "Spare"),
            new Request.RenameFlow("spare.flow.json", "Other"),
            new Request.DeleteFlow("spare.flow.json"),
            new Request.RestoreFlow("spare.flow.json"),
            new Request.Open(COUNTING, "tab"),
            new Request.Leave(),
            new Request.Edit(
                1, List.of(new Change(List.of("layout", "read"), Json.tree(List.of(1, 2))))),
            new Request.GiveParameters(Map.of("least", Json.tree(2))),
            new Request.Start(List.of("chart")),
            new Request.ChooseVenue(false),
            new Request.Stop(),
            new Request.WrapUp("chart"),
            new Request.DescribeForm("chart"),
            new Request.DescribeResults("chart"),
            new Request.ProfileColumns("more", "table", some),
            new Request.Among(conditions, page),
            page);
    return Stream.concat(others, selections).toList();
  }

  private static Stream<Class<?>> kindsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(BadRequestsTest::kindsOf)
        : Stream.of(type);
  }

  /** The changes that make one value of another. To an edit, a null is an absent value. */
  private static List<Change> difference(JsonNode from, JsonNode to, List<String> path) {
    if (!from.isObject() || !to.isObject()) {
      return from.equals(to) ? List.of() : List.of(new Change(path, to));
    }
    JsonNode absent = Json.MAPPER.nullNode();
    return Stream.concat(from.propertyNames().stream(), to.propertyNames().stream())
        .distinct()
        .flatMap(
            key ->
                difference(
                    from.optional(key).orElse(absent),
                    to.optional(key).orElse(absent),
                    Stream.concat(path.stream(), Stream.of(key)).toList())
                    .stream())
        .toList();
  }

  /** Half of a surrogate pair travels only as an escape. */
  private static String ascii(JsonNode message) {
    return Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(message);
  }

  private JsonNode saved() {
    return FlowFile.read(workspace.resolve(COUNTING)).document();
  }

  private void assertNoFaultWasLogged() {
    assertThat(new Workspace(workspace).faultLog()).doesNotExist();
  }
}
