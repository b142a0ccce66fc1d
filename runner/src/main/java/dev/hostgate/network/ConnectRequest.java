package dev.hostgate.network;

import dev.hostgate.net.Endpoint;
import org.jspecify.annotations.Nullable;

/** A client that has said where it wants to go, and how it is answered. */
public interface ConnectRequest {
  /** How a client came to hostgate, which decides how a company's proxy is used for it. */
  enum Style {
    /** It asked a proxy for a tunnel. */
    PROXY_TUNNEL,
    /** It sent a proxy one plain HTTP request, which another proxy can be sent as it is. */
    PROXY_HTTP,
    /** It uses no proxy, and outside the sandbox would connect directly. */
    DIRECT,
    /** It is no TCP connection, which no proxy carries. */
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

  /** Joins the client to the far end, which speaks to {@code proxy} if that is given. */
  void accept(Relay far, @Nullable CompanyProxy proxy);

  void reject(Rejection kind, String why);
}
