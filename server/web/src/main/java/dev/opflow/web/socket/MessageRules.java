package dev.opflow.web.socket;

import dev.opflow.engine.flow.FlowFile;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.http.impl.HttpServerConnection;

/**
 * Closes a socket whose client sends something other than text of a bearable size, and says why.
 */
public final class MessageRules extends ChannelInboundHandlerAdapter {
  /** Room for the largest flow file, as a JSON string. */
  public static final int MAX_BYTES = 2 * FlowFile.MAX_BYTES;

  private static final String TOO_LARGE =
      "A message may have up to %d MB.".formatted(MAX_BYTES >> 20);

  private final ServerWebSocket socket;

  private MessageRules(ServerWebSocket socket) {
    this.socket = socket;
  }

  /** Applies them to a socket, which was made of that connection. */
  static void applyTo(ServerWebSocket socket, HttpConnection connection) {
    MessageRules rules = new MessageRules(socket);
    socket.binaryMessageHandler(
        _ -> rules.close(WebSocketCloseStatus.INVALID_MESSAGE_TYPE, "Send each message as text."));
    // Frames that add up to too much are the only fault after which the socket is still open.
    socket.exceptionHandler(_ -> rules.close(WebSocketCloseStatus.MESSAGE_TOO_BIG, TOO_LARGE));
    ChannelHandlerContext ofVertx = ((HttpServerConnection) connection).channelHandlerContext();
    ofVertx.pipeline().addBefore(ofVertx.name(), "rules", rules);
  }

  /**
   * Keeps a single bad frame from Vert.x, which would cut the connection while the client is still
   * sending, and so lose the reason.
   */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    if (failure instanceof CorruptedWebSocketFrameException corrupted) {
      WebSocketCloseStatus status = corrupted.closeStatus();
      close(
          status,
          status.equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
              ? TOO_LARGE
              : "A frame is malformed.");
    } else {
      context.fireExceptionCaught(failure);
    }
  }

  private void close(WebSocketCloseStatus status, String reason) {
    socket.close((short) status.code(), reason);
  }
}
