package dev.hostgate.network;

import dev.hostgate.net.Endpoint;
import org.jspecify.annotations.Nullable;

/** A client's request for a connection to some destination, and the ways to answer it. */
public interface ConnectRequest {
  /** How a client came to hostgate, which decides how a company's proxy is used for it. */
  enum Style {
    /** It asked a proxy for a tunnel. */
    PROXY_TUNNEL,
    /** It sent a proxy one plain HTTP request, which can be forwarded to another proxy as it is. */
    PROXY_HTTP,
    /** It uses no proxy, and outside the sandbox would connect directly. */
    DIRECT,
    /** It is not a TCP connection, so no proxy can carry it. */
    DATAGRAM
  }

  /** Why a client is turned away. */
  enum Rejection {
    BLOCKED,
    REFUSED,
    UNREACHABLE
  }

  Endpoint target();

  Style style();

  /**
   * Joins the client to the outgoing connection, which leads to {@code proxy} if that is not null.
   */
  void accept(Relay far, @Nullable CompanyProxy proxy);

  void reject(Rejection kind, String why);
}
