package dev.opflow.web;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A method and a path that the server's router has.
 *
 * @param template the path, with {@code :NAME} for each part that varies
 */
record Endpoint(String method, String template) {
  private static final Pattern VARIABLE = Pattern.compile("(?<=/):(\\w+)");

  /** Vert.x does not tell the pattern of a route that has one. This is the only such route. */
  private static final String BY_PATTERN = "/v1/models/:name:predict";

  /** All but the checks that come first, and the editor's files that come last. */
  static List<Endpoint> allOf(List<Route> routes) {
    return routes.stream()
        .filter(route -> route.getPath() != null || route.isRegexPath())
        .flatMap(route -> methodsOf(route).map(method -> new Endpoint(method, templateOf(route))))
        .distinct()
        .toList();
  }

  /** The path with a value for each name. */
  String path(UnaryOperator<String> values) {
    return VARIABLE
        .matcher(template)
        .replaceAll(name -> Matcher.quoteReplacement(values.apply(name.group(1))));
  }

  private static Stream<String> methodsOf(Route route) {
    return route.methods() == null
        ? Stream.of("GET", "POST", "PUT", "DELETE")
        : route.methods().stream().map(HttpMethod::name);
  }

  private static String templateOf(Route route) {
    return route.getPath() == null ? BY_PATTERN : route.getPath();
  }
}
