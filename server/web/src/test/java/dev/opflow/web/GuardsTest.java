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
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GuardsTest extends RunningServer {
  @Test
  void healthAndTheEditorsFilesNeedNoToken() throws Exception {
    assertThat(send(request("/healthz")).statusCode()).isEqualTo(200);
    HttpResponse<String> page = send(request("/"));
    assertThat(page.body()).isEqualTo("the editor");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'self'");
  }

  @Test
  void everyOtherRouteNeedsTheToken() throws Exception {
    for (String path :
        List.of(
            "/api/session",
            "/api/flows/" + FLOW,
            "/api/flows/" + FLOW + "/table",
            "/api/data",
            "/ws",
            "//api/session",
            "/x/../api/session")) {
      assertThat(send(request(path)).statusCode()).as(path).isEqualTo(401);
      assertThat(send(request(path).header("Authorization", "Bearer wrong")).statusCode())
          .as(path)
          .isEqualTo(401);
    }
    assertThatThrownBy(() -> SocketClient.connect(jetty, server.port(), Map.of()))
        .hasMessageContaining("401");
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
  void aForeignOriginIsRefusedEvenWithTheToken() throws Exception {
    for (String origin : List.of("http://other.example", "http://127.0.0.1:1", "null")) {
      assertThat(send(authorised("/api/session").header("Origin", origin)).statusCode())
          .isEqualTo(403);
      Map<String, String> headers = Map.of("Authorization", "Bearer " + TOKEN, "Origin", origin);
      assertThatThrownBy(() -> SocketClient.connect(jetty, server.port(), headers))
          .hasMessageContaining("403");
    }
    assertThat(
            send(authorised("/api/session").header("Origin", "http://127.0.0.1:" + server.port()))
                .statusCode())
        .isEqualTo(204);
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
  void aFlowCannotReachOutsideTheWorkspace() throws Exception {
    Files.writeString(folder.resolve("private.csv"), "a\n1\n");
    Files.createSymbolicLink(workspace.resolve("link.csv"), folder.resolve("private.csv"));
    for (String path :
        List.of("../private.csv", "link.csv", "../*.csv", "*.csv", ".opflow/prepared")) {
      SocketClient client = open(FLOW, path);
      client.ask(client.edit("nodes/read/settings/path", path));
      assertThat(client.refusal(new Request.Start(List.of("read"))))
          .as(path)
          .contains("does not read");
    }
    Files.copy(workspace.resolve(FLOW), folder.resolve(FLOW));
    assertThat(connect().refusal(new Request.Open("../" + FLOW, "tab"))).contains("no flow file");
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
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket
          .getOutputStream()
          .write(
              ("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
