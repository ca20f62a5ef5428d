package dev.opflow.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Through the server, nothing reaches the private folder beside the workspace, or the plugins. */
class ConfinementTest extends RestServer {
  private static final String SECRET = "confidential";
  private static final String READ =
      "'read': {'operator': 'read-file', 'settings': {'path': 'data/small.csv'}}";
  private static final String LEARN =
      """
      'read': {'operator': 'read-file', 'settings': {'path': 'data/iris.csv'}},
      'twice': {'operator': 'formula', 'inputs': {'table': 'read'},
                'settings': {'column': 'twice', 'expression': 'petal_width * 2'}},
      'roles': {'operator': 'set-roles', 'inputs': {'table': 'twice'}, 'settings': {'label': 'species'}},
      'learn': {'operator': 'mlp-classifier', 'inputs': {'table': 'roles'},
                'settings': {'preset': 'textbook', 'hidden': [2], 'maxIterations': 1}}
      """;

  private Path outside;
  private Map<Path, Long> before;

  @BeforeEach
  void makePrivateFilesAndLinksToThem() throws IOException {
    outside = Files.createDirectories(folder.resolve("workspace-private"));
    Files.writeString(outside.resolve("a.csv"), "word\n" + SECRET + "\n");
    Files.writeString(
        outside.resolve("a.flow.json"), "{\"format\": 1, \"name\": \"" + SECRET + "\"}");
    Files.createSymbolicLink(workspace.resolve("out"), outside);
    Files.createSymbolicLink(workspace.resolve("link.csv"), outside.resolve("a.csv"));
    Files.createSymbolicLink(workspace.resolve("link.flow.json"), outside.resolve("a.flow.json"));
    Files.createSymbolicLink(workspace.resolve("dangling.csv"), outside.resolve("b.csv"));
    Files.createSymbolicLink(workspace.resolve("code"), workspace.resolve("plugins"));
    before = guardedFiles();
  }

  @AfterEach
  void nothingGuardedHasChanged() throws IOException {
    assertThat(guardedFiles()).isEqualTo(before);
  }

  @Test
  void noFileSettingOfAnyOperatorLeadsOut() throws Exception {
    List<String> both =
        List.of(
            "../workspace-private/a.csv",
            outside + "/a.csv",
            "out/a.csv",
            "link.csv",
            "absent/../out/a.csv",
            "out/../workspace-private/a.csv",
            ".opflow/prepared");
    List<String> read = List.of("../*/a.csv", "out/*.csv", "l*.csv", "{link,x}.csv", "out/**");
    List<String> written = List.of("plugins/a.csv", "code/a.csv", "Plugins/a.csv", "out/new/a.csv");
    Set<String> tried = new HashSet<>();
    for (Definition operator : Catalog.installed().all()) {
      for (Setting setting : operator.form().settings()) {
        if (setting.accepts() instanceof SettingType.FilePath(boolean isWritten)) {
          tried.add(operator.id());
          for (String path :
              Stream.concat(both.stream(), (isWritten ? written : read).stream()).toList()) {
            assertThat(problemsOf(node(operator.id(), Map.of(setting.name(), path))))
                .as("%s with %s", operator.id(), path)
                .containsPattern("The server does not (read|write)|No file matches");
          }
        }
      }
    }
    assertThat(tried).contains("read-file", "write-file", "load-model", "save-model");
    assertThat(tried).contains("read-database", "write-database");
    assertThat(
            problemsOf(READ, node("write-file", "table", "read", Map.of("path", "dangling.csv"))))
        .contains("cannot be written");
  }

  @Test
  void aFlowOrAComponentOutsideCannotBeOpened() throws Exception {
    SocketClient client = connect();
    for (String file : List.of("link.flow.json", "out/a.flow.json", outside + "/a.flow.json")) {
      assertThat(problemsOf(node(file, Map.of()))).contains("does not read");
      assertThat(refusal(404, "POST", "/v1/runs", "{'flow': '%s'}".formatted(file)))
          .contains("does not read");
      String download = "/api/flows/" + URLEncoder.encode(file, UTF_8);
      assertThat(send(authorised(download)).statusCode()).isEqualTo(400);
      client.refusal(new Request.Open(file, "tab"));
      client.refusal(new Request.DuplicateFlow(file, "copy"));
      client.refusal(new Request.RenameFlow(file, "other"));
      client.refusal(new Request.CreateFlow("copy", Optional.of(file)));
      client.refusal(new Request.RestoreFlow("../../" + file));
    }
    assertThat(client.ask(new Request.ListFlows()).toString()).doesNotContain(SECRET);

    client.ask(new Request.DeleteFlow("link.flow.json"));
    assertThat(client.ask(new Request.ListFlows()).toString()).doesNotContain(SECRET);
  }

  @Test
  void aNameFromTheClientNeverBecomesAPath() throws Exception {
    SocketClient client = connect();
    for (String name : List.of("../workspace-private/b", "plugins/b", "..\\b", "..", "b\0/c")) {
      for (Request request :
          List.of(
              new Request.CreateFlow(name, Optional.empty()),
              new Request.ImportFlow(name, "{\"format\": 1}"),
              new Request.DuplicateFlow(FLOW, name))) {
        assertThat(workspace.resolve(client.ask(request).path("file").asString()))
            .hasParent(workspace);
      }
      assertThat(upload(name + ".jar").body()).matches("\\{\"path\":\"data/[^/]+\\.jar\"}");
    }
  }

  @Test
  void anUploadDoesNotFollowADataFolderThatLeadsOutOrToThePlugins() throws Exception {
    Files.move(workspace.resolve("data"), workspace.resolve("former"));
    for (Path target : List.of(outside, workspace.resolve("plugins"))) {
      Path link = Files.createSymbolicLink(workspace.resolve("data"), target);

      assertThat(upload("b.jar").body()).contains("does not write");
      Files.delete(link);
    }
  }

  @Test
  void aParquetFileIsNotReadAsAPatternThatLeadsOut() throws Exception {
    String disguised = "x[a]\\..\\..\\workspace-private\\a.parquet";
    for (String path : List.of("a.parquet", "x[a]/a.parquet", disguised)) {
      assertThat(problemsOf(READ, node("write-file", "table", "read", Map.of("path", path))))
          .isEmpty();
    }
    Files.move(workspace.resolve("a.parquet"), outside.resolve("a.parquet"));
    before = guardedFiles();

    assertThat(problemsOf(node("read-file", Map.of("path", "x[a]/a.parquet")))).isEmpty();
    assertThat(problemsOf(node("read-file", Map.of("path", disguised)))).contains("backslash");
  }

  @Test
  void noLinkTakesTheVersionsOfAModelOut() throws Exception {
    Path saved = Files.createDirectories(workspace.resolve("saved")).resolve("a.opmodel");
    Files.move(saveModel("a.opmodel"), saved);
    Path kept = Files.createDirectories(outside.resolve("a.opmodel")).resolve("1.opmodel");
    Files.copy(saved, kept);
    Files.createSymbolicLink(workspace.resolve("saved/.versions"), outside);
    before = guardedFiles();
    String save = node("save-model", "model", "learn", Map.of("path", "saved/a.opmodel"));

    assertThat(problemsOf(LEARN.replace("[2]", "[3]"), save)).contains("does not write");
    String restore = "/api/model-versions/restore?version=1&path=saved/a.opmodel";
    assertThat(send(authorised(restore).POST(HttpRequest.BodyPublishers.noBody())).body())
        .contains("does not write");
  }

  @Test
  void aModelsFolderThatLeadsOutIsNeitherServedNorEmptied() throws Exception {
    Files.move(saveModel("a.opmodel"), outside.resolve("a.opmodel"));
    Files.createSymbolicLink(workspace.resolve("models"), outside);
    before = guardedFiles();

    assertThat(send(authorised("/v1/models/a/metadata")).body()).contains("does not read");
    assertThat(send(authorised("/api/served/a").DELETE()).body()).contains("does not write");
  }

  @Test
  void sqlReachesNoFileAndNoVariable() throws Exception {
    for (String template :
        List.of(
            "FROM '%s/a.csv'",
            "FROM read_text('%s/a.csv')",
            "FROM glob('%s/*')",
            "FROM input, LATERAL (FROM read_csv('%s/a.csv'))",
            "FROM query('FROM ''%s/a.csv''')",
            "DESCRIBE FROM '%s/a.csv'",
            "COPY input TO '%s/b.csv'",
            "FROM input; COPY input TO '%s/b.csv'",
            "ATTACH '%s/b.db'",
            "LOAD '%s/b.duckdb_extension'",
            "SET temp_directory = '%s'",
            "SELECT getenv('PATH'), '%s'",
            "SELECT current_setting('temp_directory'), '%s'")) {
      String sql = template.formatted(outside);
      assertThat(problemsOf(READ, node("sql", "table", "read", Map.of("query", sql))))
          .as(sql)
          .startsWith("query: ");
      String expression = "(" + sql + ")";
      assertThat(
              problemsOf(READ, node("formula", "table", "read", Map.of("expression", expression))))
          .as(expression)
          .startsWith("expression: ");
    }
  }

  @Test
  void aFormulaInAModelFileIsHeldToOneExpressionToo() throws Exception {
    Path model = saveModel("a.opmodel");
    try (FileSystem zip = FileSystems.newFileSystem(model)) {
      Path structure = zip.getPath("model.json");
      String subquery = "(SELECT count(*)::DOUBLE FROM duckdb_settings())";
      Files.writeString(
          structure, Files.readString(structure).replace("petal_width * 2", subquery));
      Path header = zip.getPath("header.json");
      Files.writeString(header, Files.readString(header).replace("\"checksum\"", "\"unused\""));
    }

    assertThat(
            problemsOf(
                "'read': {'operator': 'read-file', 'settings': {'path': 'data/iris.csv'}}",
                "'load': {'operator': 'load-model', 'settings': {'path': 'a.opmodel'}}",
                "'use': {'operator': 'predict', 'inputs': {'table': 'read', 'model': 'load'}}"))
        .contains("one row at a time");
  }

  @Test
  void aDatabaseOpensNoFurtherFileAndReadsNoOtherVariable() throws Exception {
    Map<String, String> sqlite = Map.of("system", "sqlite", "file", "a.db", "table", "t");
    assertThat(problemsOf(READ, node("write-database", "table", "read", sqlite))).isEmpty();
    for (String template :
        List.of(
            "VACUUM INTO '%s/b.db'",
            "ATTACH '%s/b.db' AS b",
            "backup to %s/b.db",
            "SELECT load_extension('%s/b')",
            "SELECT readfile('%s/a.csv')")) {
      String query = template.formatted(outside);
      assertThat(databaseProblems("system", "sqlite", "file", "a.db", "query", query))
          .contains("The database says");
    }
    String address = "jdbc:sqlite:" + outside + "/b.db";
    assertThat(databaseProblems("system", "other", "address", address, "table", "t"))
        .contains("a server takes none from a flow");
    assertThat(databaseProblems("system", "other", "addressVariable", "PATH", "table", "t"))
        .contains("reads only environment variables whose names start with OPFLOW_SECRET_");
  }

  @Test
  void openingAFlowRunsNothingAndConnectsToNothing() throws Exception {
    try (ServerSocketChannel standIn = ServerSocketChannel.open()) {
      standIn.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      standIn.configureBlocking(false);
      int port = standIn.socket().getLocalPort();
      saveWorkbookThatRefersTo("http://127.0.0.1:" + port + "/");
      String database =
          "'host': '127.0.0.1', 'port': %d, 'database': 'd', 'user': 'u', 'table': 't'"
              .formatted(port);
      String flow =
          """
          {'format': 1, 'nodes': {%s,
            'db': {'operator': 'read-database', 'settings': {%2$s}},
            'store': {'operator': 'write-database', 'inputs': {'table': 'read'}, 'settings': {%2$s}},
            'file': {'operator': 'write-database', 'inputs': {'table': 'read'},
                     'settings': {'system': 'sqlite', 'file': 'made/a.db', 'table': 't'}},
            'write': {'operator': 'write-file', 'inputs': {'table': 'read'}, 'settings': {'path': 'made/a.csv'}},
            'save': {'operator': 'save-model', 'inputs': {'model': 'learn'}, 'settings': {'path': 'made/a.opmodel'}},
            'book': {'operator': 'read-file', 'settings': {'path': 'a.xlsx'}},
            'web': {'operator': 'read-file', 'settings': {'path': 'http://127.0.0.1:%3$d/a.parquet'}}}}
          """
              .formatted(LEARN, database, port)
              .replace('\'', '"');
      SocketClient client = connect();
      String file = client.ask(new Request.ImportFlow("all", flow)).path("file").asString();
      client.ask(new Request.Open(file, "tab"));
      for (String node : Json.MAPPER.readTree(flow).path("nodes").propertyNames()) {
        client.ask(new Request.DescribeForm(node));
        assertThat(client.refusal(new Request.DescribeResults(node))).contains("no result yet");
      }

      assertThat(standIn.accept()).isNull();
      assertThat(workspace.resolve("made")).doesNotExist();
      assertThat(get("/v1/runs?flow=" + file).get("runs")).isEmpty();

      client.ask(new Request.Start(List.of("db")));
      standIn.socket().setSoTimeout(60_000);
      standIn.configureBlocking(true);
      standIn.socket().accept().close(); // A run does connect, so the stand-in would have noticed.
    }
  }

  @Test
  void aTemplateBringsItsDataThroughNoLinkThatLeadsOut() throws Exception {
    Files.move(workspace.resolve("data"), workspace.resolve("old-data"));
    Files.createSymbolicLink(workspace.resolve("data"), outside);

    connect().ask(new Request.CreateFlow("Mine", Optional.of("iris.flow.json")));

    assertThat(outside.resolve("iris.csv")).doesNotExist();
  }

  /** Each part of it asks for a document type from that address. */
  private void saveWorkbookThatRefersTo(String address) throws Exception {
    assertThat(problemsOf(READ, node("write-file", "table", "read", Map.of("path", "a.xlsx"))))
        .isEmpty();
    String type =
        "<!DOCTYPE x SYSTEM '%1$s' [<!ENTITY %% e SYSTEM '%1$s'> %%e;]>".formatted(address);
    try (FileSystem zip = FileSystems.newFileSystem(workspace.resolve("a.xlsx"));
        Stream<Path> parts = Files.walk(zip.getPath("/"))) {
      for (Path part : parts.filter(Files::isRegularFile).toList()) {
        Files.writeString(part, Files.readString(part).replaceFirst("\\?>", "?>" + type));
      }
    }
  }

  private Path saveModel(String path) throws Exception {
    assertThat(problemsOf(LEARN, node("save-model", "model", "learn", Map.of("path", path))))
        .isEmpty();
    return workspace.resolve(path);
  }

  private String databaseProblems(String... namesAndValues) throws Exception {
    Map<String, String> settings = new HashMap<>();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      settings.put(namesAndValues[index], namesAndValues[index + 1]);
    }
    return problemsOf(node("read-database", settings));
  }

  /** Runs a flow of these nodes, and gives each problem as "SETTING: MESSAGE". */
  private String problemsOf(String... nodes) throws Exception {
    String run =
        run("{'document': {'format': 1, 'nodes': {%s}}}".formatted(String.join(",", nodes)));
    JsonNode result = get(run + "/result");
    assertThat(result.toString()).doesNotContain(SECRET, "fault of its own");
    return result
        .path("problems")
        .valueStream()
        .map(problem -> problem.path("setting").asString("") + ": " + problem.path("message"))
        .collect(Collectors.joining("\n"));
  }

  private static String node(String operator, Map<String, String> settings) {
    return "'last': " + json(Map.of("operator", operator, "settings", settings));
  }

  private static String node(
      String operator, String port, String from, Map<String, String> settings) {
    return "'last': "
        + json(Map.of("operator", operator, "inputs", Map.of(port, from), "settings", settings));
  }

  /** Its apostrophes are escaped, so that they are not taken for quotes. */
  private static String json(Object value) {
    return Json.write(value).replace("'", "\\u0027");
  }

  private HttpResponse<String> upload(String name) throws Exception {
    return send(
        authorised("/api/data?name=" + URLEncoder.encode(name, UTF_8))
            .PUT(HttpRequest.BodyPublishers.ofString("a,b")));
  }

  /** The size of each file that nothing may change. */
  private Map<Path, Long> guardedFiles() throws IOException {
    try (Stream<Path> beside = Files.walk(outside);
        Stream<Path> plugins = Files.walk(workspace.resolve("plugins"))) {
      return Stream.concat(beside, plugins)
          .collect(Collectors.toMap(file -> file, file -> file.toFile().length()));
    }
  }
}
