package dev.hostgate.network;

import static java.util.Objects.requireNonNull;

import dev.hostgate.net.Endpoint;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.net.ProtocolException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Cuts a connection on which the client asks for a site that is not allowed. One address often
 * serves many sites, so the name that was connected to does not settle who gets the data.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each write has its caller's promise.
final class RequestedNameCheck extends ChannelOutboundHandlerAdapter {
  private final Endpoint target;
  private final ConnectionRouter router;
  private final UnaryOperator<String> realName;
  private final RequestedNames names;

  /**
   * The parts of a ClientHello are held back, since a server could act on them before it is
   * complete.
   */
  private final List<Write> held = new ArrayList<>();

  private record Write(ByteBuf bytes, ChannelPromise promise) {}

  RequestedNameCheck(Endpoint target, ConnectionRouter router, UnaryOperator<String> realName) {
    this.target = target;
    this.router = router;
    this.realName = realName;
    names = new RequestedNames(requireNonNull(target.port()));
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    ByteBuf bytes = (ByteBuf) message;
    // An empty write marks the end of the client's input.
    boolean passes = bytes.isReadable() ? passes(bytes) : !names.isInsideHello();
    if (!passes) {
      Relay.abort(context.channel());
      drop(new Write(bytes, promise));
    } else if (names.isInsideHello()) {
      // A copy is only as large as its content.
      held.add(new Write(Unpooled.copiedBuffer(bytes), promise));
      bytes.release();
    } else {
      held.forEach(write -> context.write(write.bytes(), write.promise()));
      held.clear();
      context.write(bytes, promise);
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    held.forEach(RequestedNameCheck::drop);
  }

  private static void drop(Write write) {
    write.bytes().release();
    write.promise().tryFailure(new ClosedChannelException());
  }

  private boolean passes(ByteBuf bytes) {
    try {
      for (Endpoint written : names.read(bytes)) {
        Endpoint name = new Endpoint(realName.apply(written.host()), written.port());
        ConnectionRoute.Blocked blocked = name.equals(target) ? null : router.filter().check(name);
        if (blocked != null) {
          String why = blocked.why() + ", and was asked for on a connection to " + target;
          router.log().attribute(name, router.log().programOf(target));
          router
              .log()
              .record(name, new ConnectionRoute.Blocked(blocked.hostMatch(), blocked.cause(), why));
          return false;
        }
      }
      return true;
    } catch (ProtocolException e) {
      router.log().fault("cut a connection to " + target + ": " + e.getMessage());
      return false;
    }
  }
}
