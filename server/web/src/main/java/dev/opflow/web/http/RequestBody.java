package dev.opflow.web.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a request's body, whatever its stated type: curl calls any body a form, which Vert.x's
 * own handler would try to decode.
 */
public final class RequestBody {
  private final Promise<byte[]> whole = Promise.promise();
  private final List<Buffer> chunks = new ArrayList<>();
  private final int maxBytes;
  private final String advice;
  private long size;

  private RequestBody(int maxBytes, String advice) {
    this.advice = advice;
    this.maxBytes = maxBytes;
  }

  /**
   * Fails as soon as the body is known to be too large. What else arrives is dropped.
   *
   * @param advice what to do about a body that is too large
   */
  public static Future<byte[]> of(HttpServerRequest request, int maxBytes, String advice) {
    RequestBody body = new RequestBody(maxBytes, advice);
    String stated = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (stated != null) {
      body.check(Long.parseLong(stated)); // Netty has refused any other text.
    }
    request.handler(body::add).endHandler(_ -> body.end()).resume();
    return body.whole.future();
  }

  private void add(Buffer chunk) {
    size += chunk.length();
    if (check(size)) {
      chunks.add(chunk);
    }
  }

  private void end() {
    if (check(size)) {
      byte[] bytes = new byte[(int) size];
      int filled = 0;
      for (Buffer chunk : chunks) {
        chunk.getBytes(bytes, filled);
        filled += chunk.length();
      }
      chunks.clear();
      whole.complete(bytes);
    }
  }

  /** Says whether the body is still wanted. */
  private boolean check(long bytes) {
    if (bytes > maxBytes && !whole.future().isComplete()) {
      chunks.clear();
      whole.fail(
          new Refusal(413, "A request may have up to %d MB. %s".formatted(maxBytes >> 20, advice)));
    }
    return !whole.future().isComplete();
  }
}
