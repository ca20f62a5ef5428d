package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server, and the token that it wants. No message and no {@code toString} shows the token.
 *
 * @param base the address up to where {@code /v1} follows, without a query
 */
record ServerAddress(String base, String token) {
  private static final String TOKEN = "token=";

  /**
   * Reads an address as {@code opflow serve} prints it, or one without a token.
   *
   * @param variable the value of OPFLOW_TOKEN, which is used if the address has no token
   * @throws ProblemException if it is no address, or there is no token
   */
  static ServerAddress parse(String text, @Nullable String variable) {
    URI uri = webAddress(text.strip());
    String token =
        Stream.of(Objects.toString(uri.getRawQuery(), "").split("&", -1))
            .filter(pair -> pair.startsWith(TOKEN))
            .map(pair -> URLDecoder.decode(pair.substring(TOKEN.length()), UTF_8))
            .findFirst()
            .orElse(Objects.toString(variable, ""));
    if (token.isBlank()) {
      throw new ProblemException(
          "--server needs the server's token. Give the address that \"opflow serve\" printed, or set OPFLOW_TOKEN.");
    }
    String port = uri.getPort() < 0 ? "" : ":" + uri.getPort();
    String path = uri.getRawPath().replaceFirst("/+$", "");
    return new ServerAddress(
        uri.getScheme().toLowerCase(Locale.ROOT) + "://" + uri.getHost() + port + path,
        token.strip());
  }

  @Override
  public String toString() {
    return base;
  }

  private static URI webAddress(String text) {
    try {
      URI uri = new URI(text);
      if (uri.getHost() != null && uri.getPort() <= 0xFFFF && text.matches("(?is)https?://.*")) {
        return uri;
      }
    } catch (URISyntaxException _) {
      // Its message quotes the address.
    }
    throw new ProblemException("--server takes an address such as http://127.0.0.1:7420.");
  }
}
