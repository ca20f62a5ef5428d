package dev.opflow.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GuardsTest extends RunningServer {
  /** What needs no token. Any other route is tested for it, from the day that it is added. */
  private static final Set<Endpoint> OPEN =
      Set.of(
          new Endpoint("GET", "/healthz"),
          new Endpoint("GET", "/"),
          new Endpoint("GET", "/assets/"));

  /** The check of Origin and Host, predictions, the editor's files and the answer to a failure. */
  private static final int PATHLESS = 4;

  @Test
  void healthAndTheEditorsFilesNeedNoToken() throws Exception {
    assertThat(send(request("/healthz")).statusCode()).isEqualTo(200);
    HttpResponse<String> page = send(request("/"));
    assertThat(page.body()).isEqualTo("the editor");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'self'");
  }

  @Test
  void everyOtherRouteNeedsTheTokenHoweverItsPathIsSpelled() throws Exception {
    List<Endpoint> guarded =
        Endpoint.allOf(routes()).stream().filter(endpoint -> !OPEN.contains(endpoint)).toList();
    assertThat(guarded).hasSizeGreaterThan(30);
    assertThat(routes()).filteredOn(route -> route.getPath() == null).hasSize(PATHLESS);

    for (Endpoint endpoint : guarded) {
      String path = endpoint.path(_ -> FLOW);
      String escaped = "/%%%x%s".formatted((int) path.charAt(1), path.substring(2));
      for (String spelling : List.of(path, "/" + path, "/assets/.." + path, escaped)) {
        assertThat(raw(endpoint.method(), spelling + "?token=open+sesame%2B1", "Host: localhost"))
            .as("%s %s", endpoint.method(), spelling)
            .startsWith("HTTP/1.1 401");
      }
      for (String wrong :
          List.of(
              "Authorization: Bearer wrong",
              "Authorization: Bearer",
              "Authorization: " + TOKEN,
              "Cookie: opflow-" + server.port() + "=")) {
        assertThat(raw(endpoint.method(), path, "Host: localhost", wrong))
            .as("%s with %s", endpoint, wrong)
            .startsWith("HTTP/1.1 401");
      }
    }
  }

  @Test
  void noRouteAnswersAForeignOriginOrHostEvenWithTheToken() throws Exception {
    String token = "Authorization: Bearer " + TOKEN;
    for (Endpoint endpoint : Endpoint.allOf(routes())) {
      for (String foreign :
          List.of(
              "Host: other.example",
              "Host: other.example\r\nOrigin: http://other.example",
              "Host: localhost\r\nOrigin: http://localhost.other.example",
              "Host: localhost\r\nOrigin: http://localhost:1",
              "Host: localhost\r\nOrigin: null")) {
        assertThat(raw(endpoint.method(), endpoint.path(_ -> FLOW), foreign, token))
            .as("%s with %s", endpoint, foreign)
            .startsWith("HTTP/1.1 403");
      }
    }
  }

  @Test
  void noSocketOpensWithoutTheTokenOrFromAForeignOrigin() {
    Map<String, String> foreign =
        Map.of("Authorization", "Bearer " + TOKEN, "Origin", "http://other.example");
    for (String path : List.of("/ws", "/v1/runs/any/events")) {
      assertThatThrownBy(() -> SocketClient.connect(jetty, server.port(), path, Map.of()))
          .hasMessageContaining("401");
      assertThatThrownBy(() -> SocketClient.connect(jetty, server.port(), path, foreign))
          .hasMessageContaining("403");
    }
  }

  @Test
  void thePrintedAddressSetsACookieThatDoesNotRevealTheToken() throws Exception {
    HttpResponse<String> redirect = send(HttpRequest.newBuilder(server.address()));
    String cookie = redirect.headers().firstValue("Set-Cookie").orElseThrow();
    assertThat(redirect.headers().firstValue("Location")).contains("/");
    assertThat(cookie)
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Strict")
        .doesNotContain("sesame");
    assertThat(send(request("/api/session").header("Cookie", cookie.split(";", 2)[0])).statusCode())
        .isEqualTo(204);
    assertThat(send(request("/?token=wrong")).headers().firstValue("Set-Cookie")).isEmpty();
  }

  @Test
  void theServersOwnOriginIsLetIn() throws Exception {
    String own = "http://127.0.0.1:" + server.port();

    assertThat(send(authorised("/api/session").header("Origin", own)).statusCode()).isEqualTo(204);
  }

  @Test
  void aForeignHostIsRefused() throws Exception {
    assertThat(rawGet("/healthz", "other.example")).startsWith("HTTP/1.1 403");
    assertThat(rawGet("/healthz", "127.0.0.1.other.example")).startsWith("HTTP/1.1 403");
    assertThat(rawGet("/healthz", "localhost:8000")).startsWith("HTTP/1.1 200");
    assertThat(rawGet("/healthz", "[::1]:8000")).startsWith("HTTP/1.1 200");
  }

  @Test
  void noPathLeadsOutOfTheEditorsFolder() throws Exception {
    for (String path :
        List.of("/../workspace/" + FLOW, "/%2e%2e/workspace/" + FLOW, "/..%2fworkspace/" + FLOW)) {
      assertThat(rawGet(path, "localhost")).doesNotContain("read-file");
    }
  }

  @Test
  void anUploadLandsInDataWhateverItsNameAndReplacesNothing() throws Exception {
    assertThat(upload("small.csv")).isEqualTo("data/small-2.csv");
    assertThat(upload("../plugins/x.jar")).isEqualTo("data/x.jar");
    assertThat(upload("销售 [1].csv.gz")).isEqualTo("data/销售 -1-.csv.gz");
    assertThat(workspace.resolve("data/small-2.csv")).hasContent("a,b");
    assertThat(workspace.resolve("data/small.csv")).content().startsWith("n,word");
  }

  @Test
  void malformedMessagesAreRefusedAndTheSocketLivesOn() throws Exception {
    SocketClient client = open(FLOW, "tab");
    List<String> messages =
        List.of(
            "",
            "{",
            "null",
            "[]",
            "[".repeat(5000),
            "{\"id\": 1}",
            "{\"id\": 1, \"request\": {\"type\": \"Nonsense\"}}",
            "{\"id\": 1, \"request\": {\"type\": \"Open\"}}",
            "{\"id\": 1, \"request\": {\"type\": \"Edit\", \"sequence\": 9, \"changes\": [{\"path\": [null]}]}}",
            "{\"id\": 1, \"request\": {\"type\": \"Edit\", \"sequence\": 9, \"changes\": [{\"path\": [], \"value\": 1}]}}");
    for (String message : messages) {
      JsonNode reply = client.send(message);
      assertThat(reply.path("type").asString()).as(message).isEqualTo("Refusal");
      assertThat(reply.path("message").asString()).doesNotContain("Exception", "fault of its own");
    }
    assertThat(client.ask(new Request.ListFlows()).path("flows")).isNotEmpty();
  }

  private String upload(String name) throws Exception {
    HttpRequest.Builder put =
        authorised("/api/data?name=" + URLEncoder.encode(name, UTF_8))
            .PUT(HttpRequest.BodyPublishers.ofString("a,b"));
    return Json.MAPPER.readTree(send(put).body()).path("path").asString();
  }

  private String rawGet(String path, String host) throws IOException {
    return raw("GET", path, "Host: " + host);
  }

  /** Java's own client would tidy the path, and sets Host itself. */
  private String raw(String method, String path, String... headers) throws IOException {
    String request =
        "%s %s HTTP/1.1\r\n%s\r\nConnection: close\r\n\r\n"
            .formatted(method, path, String.join("\r\n", headers));
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
