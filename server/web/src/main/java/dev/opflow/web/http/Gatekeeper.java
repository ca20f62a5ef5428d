package dev.opflow.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.plain.Fingerprint;
import io.netty.util.NetUtil;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps out other users of the machine by the token, and other web pages by Origin and Host. */
public final class Gatekeeper {
  private static final String BEARER = "Bearer ";
  private static final Map<String, String> SAFETY_HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-cache");

  private final String host;
  private final String token;

  /** The cookie holds a hash, since browsers also send it to other servers on the same host. */
  private final String cookieValue;

  /** A gatekeeper for a server that listens on that host. */
  public Gatekeeper(String host, String token) {
    this.host = host;
    this.token = token;
    this.cookieValue = Fingerprint.of("cookie", token);
  }

  /** Adds the checks, which must come before every other route. */
  public void install(Router router) {
    router.route().handler(this::checkHostAndOrigin);
    router.get("/").handler(this::exchangeTokenForCookie);
    List.of("/ws", "/api/*", "/v1/*").forEach(path -> router.route(path).handler(this::checkToken));
    router.get("/api/session").handler(context -> context.response().setStatusCode(204).end());
  }

  /** Refuses a request that a page of another site has caused. */
  private void checkHostAndOrigin(RoutingContext context) {
    HttpServerRequest request = context.request();
    context.response().headers().addAll(SAFETY_HEADERS);
    if (!isOwn(request.authority())) {
      throw new Refusal(
          403,
          "This server does not answer to that host name. Use its address, or start it with --host NAME.");
    }
    String origin = request.getHeader("Origin");
    String stated = request.getHeader("Host");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + stated)
        && !origin.equalsIgnoreCase("https://" + stated)) {
      throw new Refusal(403, "Requests from other sites are refused.");
    }
    context.next();
  }

  /** Turns the printed address into a cookie, and takes the token out of the address bar. */
  private void exchangeTokenForCookie(RoutingContext context) {
    String offered = context.request().getParam("token");
    if (offered == null) {
      context.next();
      return;
    }
    if (matches(offered, token)) {
      Cookie cookie =
          Cookie.cookie(cookieName(context), cookieValue)
              .setPath("/")
              .setHttpOnly(true)
              .setSameSite(CookieSameSite.STRICT);
      context.response().addCookie(cookie);
    }
    context.response().setStatusCode(303).putHeader("Location", "/").end();
  }

  /** Refuses a request that shows neither the token nor the cookie. */
  private void checkToken(RoutingContext context) {
    String authorization = Objects.toString(context.request().getHeader("Authorization"), "");
    Cookie cookie = context.request().getCookie(cookieName(context));
    boolean byHeader =
        authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
            && matches(authorization.substring(BEARER.length()), token);
    if (byHeader || (cookie != null && matches(cookie.getValue(), cookieValue))) {
      context.next();
    } else {
      context.response().putHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(
          401,
          "The token is missing or wrong. Open the address that Opflow printed, or send \"Authorization: Bearer TOKEN\".");
    }
  }

  /** A site can point a name of its own at this machine, but cannot make itself an IP address. */
  private boolean isOwn(@Nullable HostAndPort authority) {
    if (authority == null) {
      return false;
    }
    String name = authority.host();
    if (name.equalsIgnoreCase("localhost") || name.equalsIgnoreCase(host)) {
      return true;
    }
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(name);
    return address != null && (address.isLoopbackAddress() || !listensOnLoopback());
  }

  private boolean listensOnLoopback() {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
    return address == null ? host.equalsIgnoreCase("localhost") : address.isLoopbackAddress();
  }

  /** Cookies ignore ports, so two servers on one machine need two names. */
  private static String cookieName(RoutingContext context) {
    return "opflow-" + context.request().localAddress().port();
  }

  private static boolean matches(String offered, String secret) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
