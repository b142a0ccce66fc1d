package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.Relay;
import dev.hostgate.network.TlsClientHello;
import dev.hostgate.settings.CredentialSettings;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Inspects the first bytes that a client sends to a host with a lent credential. If they are HTTPS
 * for that very host, or HTTP to loopback, it decodes both ends. Anything else passes unchanged.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome is handled by a listener.
final class TlsInterceptor extends ByteToMessageDecoder {
  private static final List<String> HTTP =
      List.of(ApplicationProtocolNames.HTTP_2, ApplicationProtocolNames.HTTP_1_1, "http/1.0");

  private static final Pattern METHOD = Pattern.compile("(?s)(?!PRI )[A-Z]{3,10} [/h].*");
  private static final int METHOD_BYTES = 12;
  private static final long CLOSE_MILLIS = 200;

  private final HostCredentials host;
  private final TrustStore trust;
  private final Channel server;
  private boolean shakingHands;

  TlsInterceptor(HostCredentials host, TrustStore trust, Channel server) {
    this.host = host;
    this.trust = trust;
    this.server = server;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws GeneralSecurityException, IOException {
    if (shakingHands) {
      return;
    }
    if (in.getByte(in.readerIndex()) == TlsClientHello.HANDSHAKE) {
      decodeHello(context, in);
      return;
    }
    String start =
        in.toString(in.readerIndex(), Math.min(METHOD_BYTES, in.readableBytes()), ISO_8859_1);
    Matcher method = METHOD.matcher(start);
    if (method.matches() && HostNames.leadsToLoopback(host.target().host())) {
      Http1Exchanges.addTo(context.channel(), server, host);
    } else if (method.matches()) {
      host.log()
          .noteOnFailure(
              "no credential is lent to " + host.target() + " over plain HTTP; use https");
    } else if (method.hitEnd()
        && HostNames.leadsToLoopback(host.target().host())
        && start.length() < 4) {
      return;
    }
    context.pipeline().remove(this);
  }

  private void decodeHello(ChannelHandlerContext context, ByteBuf in)
      throws GeneralSecurityException, IOException {
    TlsClientHello hello;
    try {
      hello = TlsClientHello.parse(in.nioBuffer());
    } catch (ProtocolException notTls) {
      context.pipeline().remove(this);
      return;
    }
    if (hello == null) {
      return;
    }
    List<String> protocols = hello.protocols().stream().filter(HTTP::contains).toList();
    if (protocols.isEmpty() != hello.protocols().isEmpty()
        || !hello.serverNames().stream().allMatch(this::isHost)) {
      context.pipeline().remove(this);
      return;
    }
    // The real server is checked first, and it chooses the version of HTTP.
    shakingHands = true;
    context.channel().config().setAutoRead(false);
    String name = hello.serverNames().isEmpty() ? addressAskedFor() : hello.serverNames().get(0);
    SslHandler toServer =
        offering(protocols, SslContextBuilder.forClient())
            .trustManager(trust.managers())
            .endpointIdentificationAlgorithm("HTTPS")
            .build()
            .newHandler(server.alloc(), name, requireNonNull(host.target().port()));
    secure(server, toServer, new EndOfServersInput());
    toServer.handshakeFuture().addListener(done -> finish(context, toServer, done.cause()));
  }

  /** A client names no server when it connects by address. */
  private String addressAskedFor() {
    return host.target().host().equals("localhost")
            && server.remoteAddress() instanceof InetSocketAddress far
        ? InetAddresses.toAddrString(far.getAddress())
        : host.target().host();
  }

  private boolean isHost(String written) {
    String name = HostNames.normalise(written);
    return name != null && CredentialSettings.isSameHost(name, host.target().host());
  }

  private void finish(
      ChannelHandlerContext context, SslHandler toServer, @Nullable Throwable fault) {
    Channel client = context.channel();
    try {
      if (fault != null) {
        throw new IOException(fault);
      }
      String protocol = toServer.applicationProtocol();
      SslContextBuilder shown = CertificateAuthority.shared().serverFor(host.target().host());
      SslHandler toClient =
          offering(protocol == null ? List.of() : List.of(protocol), shown)
              .build()
              .newHandler(client.alloc());
      secure(client, toClient, new EndOfInput());
      toClient
          .handshakeFuture()
          .addListener(
              done -> {
                if (!done.isSuccess()) {
                  host.log().notAccepted(host.target());
                }
              });
      if (ApplicationProtocolNames.HTTP_2.equals(protocol)) {
        Http2Exchanges.addTo(client, server, host);
      } else {
        Http1Exchanges.addTo(client, server, host);
      }
      context.pipeline().remove(this);
      client.config().setAutoRead(true);
    } catch (GeneralSecurityException | IOException e) {
      boolean untrusted =
          Throwables.getCausalChain(e).stream()
              .anyMatch(java.security.cert.CertificateException.class::isInstance);
      String cause = String.valueOf(Throwables.getRootCause(e).getMessage());
      if (client.isActive() || untrusted) {
        host.log()
            .cut(
                host.target(),
                untrusted
                    ? "its certificate is not trusted ("
                        + cause
                        + "), so it got no credential. SSL_CERT_FILE can name its authority"
                    : "TLS with it failed (" + cause + ")");
      }
      Relay.abort(client);
    }
  }

  private static SslContextBuilder offering(List<String> protocols, SslContextBuilder builder) {
    return protocols.isEmpty()
        ? builder
        : builder.applicationProtocolConfig(
            new ApplicationProtocolConfig(
                ApplicationProtocolConfig.Protocol.ALPN,
                ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
                ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
                protocols));
  }

  private static void secure(Channel channel, SslHandler tls, EndOfInput end) {
    tls.setCloseNotifyFlushTimeoutMillis(CLOSE_MILLIS);
    Relay.addEncryption(channel, tls, end);
  }

  /** A peer that has closed TLS may wait for the answer before it closes the socket. */
  private static class EndOfInput extends ChannelInboundHandlerAdapter {
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      boolean closed = event instanceof SslCloseCompletionEvent close && close.isSuccess();
      context.fireUserEventTriggered(closed ? ChannelInputShutdownEvent.INSTANCE : event);
    }
  }

  /**
   * Handles the end of the server's input. In TLS 1.3, a missing client certificate is reported
   * only after the handshake.
   */
  private final class EndOfServersInput extends EndOfInput {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable fault) {
      if (Throwables.getCausalChain(fault).stream()
          .map(cause -> String.valueOf(cause.getMessage()))
          .anyMatch(message -> Strings.CI.contains(message, "certificate_required"))) {
        host.log().wantsCertificate(host.target());
      }
      context.fireExceptionCaught(fault);
    }
  }
}
