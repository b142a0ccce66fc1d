package dev.hostgate.network.credentials.ssh;

import java.net.ProtocolException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A client's claim, in {@code session-bind@openssh.com}, of which server it is talking to. */
final class SessionBinding {
  private static final int USERAUTH_REQUEST = 50;
  private static final int MAX_SESSION_ID = 128;
  private static final String HOST_BOUND = "publickey-hostbound-v00@openssh.com";

  private final SshKey presented;
  private final @Nullable HostCertificate certificate;
  private final byte[] session;
  private final byte[] signature;
  private final boolean forwarding;

  /** Reads what follows the extension's name. */
  SessionBinding(WireReader in) throws ProtocolException {
    presented = SshKey.of(in.string());
    certificate = HostCertificate.in(presented);
    session = in.string();
    signature = in.string();
    forwarding = in.int8() != 0;
    in.end();
  }

  /** Returns the server's key, without any certificate around it. */
  SshKey hostKey() {
    return certificate == null ? presented : certificate.key();
  }

  @Nullable HostCertificate certificate() {
    return certificate;
  }

  boolean isForForwarding() {
    return forwarding;
  }

  /** Tells whether the owner of the host key has taken part in that session. */
  boolean isGenuine() {
    return session.length <= MAX_SESSION_ID && SshSignatures.isValid(hostKey(), session, signature);
  }

  /** Returns the same message for another agent, whose keys may be restricted to some hosts. */
  byte[] message() {
    return new WireWriter()
        .int8(SshAgentProtocol.EXTENSION)
        .text(SshAgentProtocol.SESSION_BIND)
        .string(presented.blob())
        .string(session)
        .string(signature)
        .int8(0)
        .bytes();
  }

  /** Tells whether data is a login to this very session, as in RFC 4252, and nothing more. */
  boolean isOwnLogin(byte[] data) {
    return isLogin(data, this);
  }

  /** Tells whether data is a login to any session. */
  static boolean isLogin(byte[] data) {
    return isLogin(data, null);
  }

  private static boolean isLogin(byte[] data, @Nullable SessionBinding to) {
    WireReader in = new WireReader(data);
    try {
      byte[] session = in.string();
      boolean valid = in.int8() == USERAUTH_REQUEST;
      in.string(); // The account.
      valid &= in.text().equals("ssh-connection");
      String method = in.text();
      valid &= in.int8() == 1;
      in.string(); // The algorithm.
      in.string(); // The user's key, or a certificate for it.
      if (method.equals(HOST_BOUND)) {
        SshKey server = SshKey.of(in.string());
        valid &= to == null || server.equals(to.presented);
      } else {
        valid &= method.equals("publickey");
      }
      in.end();
      return valid && (to == null || Arrays.equals(session, to.session));
    } catch (ProtocolException other) {
      return false;
    }
  }
}
