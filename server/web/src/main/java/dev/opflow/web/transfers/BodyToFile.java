package dev.opflow.web.transfers;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.http.HttpServerRequest;

/**
 * Streams a request's body into a file, and succeeds only if every write has. Vert.x's own pipe
 * overlooks a write that fails after the body has ended, which leaves a hole in the file.
 */
final class BodyToFile {
  private final HttpServerRequest request;
  private final Promise<Void> outcome = Promise.promise();
  private int writesUnderWay;
  private boolean hasEnded;

  /** From here on the body is held back, and a client that gives up is noticed. */
  BodyToFile(HttpServerRequest request) {
    this.request = request;
    request.pause().exceptionHandler(outcome::tryFail);
  }

  /** Writes the body, and closes the file. After a failure, the rest of the body is dropped. */
  Future<Void> writeTo(AsyncFile file) {
    file.drainHandler(_ -> request.resume());
    request.handler(chunk -> write(chunk, file));
    request.endHandler(
        _ -> {
          hasEnded = true;
          completeIfDone();
        });
    request.resume();
    return outcome
        .future()
        .compose(
            _ -> file.close(),
            failure -> file.close().transform(_ -> Future.failedFuture(failure)));
  }

  private void write(Buffer chunk, AsyncFile file) {
    if (outcome.future().failed()) {
      return;
    }
    writesUnderWay++;
    file.write(chunk)
        .onFailure(outcome::tryFail)
        .onSuccess(
            _ -> {
              writesUnderWay--;
              completeIfDone();
            });
    if (file.writeQueueFull()) {
      request.pause();
    }
  }

  private void completeIfDone() {
    if (hasEnded && writesUnderWay == 0) {
      outcome.tryComplete();
    }
  }
}
