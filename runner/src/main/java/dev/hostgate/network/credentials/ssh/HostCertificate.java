package dev.hostgate.network.credentials.ssh;

import dev.hostgate.value.Wildcards;
import java.net.ProtocolException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An OpenSSH certificate that a server presents as its host key. */
final class HostCertificate {
  private static final String SUFFIX = "-cert-v01@openssh.com";
  private static final int FOR_A_HOST = 2;

  private final SshKey key;
  private final SshKey authority;
  private final List<String> principals = new ArrayList<>();
  private final boolean inForce;
  private final byte[] signed;
  private final byte[] signature;

  private HostCertificate(String keyType, WireReader in) throws ProtocolException {
    in.string(); // The nonce.
    WireWriter plain = new WireWriter().text(keyType).string(in.string());
    if (!keyType.equals("ssh-ed25519")) {
      plain.string(in.string());
    }
    key = SshKey.of(plain.bytes());
    in.int64(); // The serial number.
    boolean forHost = in.int32() == FOR_A_HOST;
    in.string(); // The key's label.
    for (WireReader names = new WireReader(in.string()); names.hasMore(); ) {
      principals.add(names.text());
    }
    long now = Instant.now().getEpochSecond();
    boolean started = Long.compareUnsigned(in.int64(), now) <= 0;
    boolean expired = Long.compareUnsigned(in.int64(), now) <= 0;
    boolean hasCriticalOptions = in.string().length > 0;
    inForce = forHost && started && !expired && !hasCriticalOptions;
    in.string(); // The extensions.
    in.string(); // Reserved.
    authority = SshKey.of(in.string());
    signed = in.consumed();
    signature = in.string();
    in.end();
  }

  /** Returns null for a plain key. */
  static @Nullable HostCertificate in(SshKey presented) throws ProtocolException {
    WireReader in = new WireReader(presented.blob());
    String type = in.text();
    return type.endsWith(SUFFIX)
        ? new HostCertificate(type.substring(0, type.length() - SUFFIX.length()), in)
        : null;
  }

  SshKey key() {
    return key;
  }

  SshKey authority() {
    return authority;
  }

  /** Tells whether its authority vouches for that host now. Without principals it is for any. */
  boolean isValidFor(String host) {
    return inForce
        && SshSignatures.isValid(authority, signed, signature)
        && (principals.isEmpty()
            || principals.stream().anyMatch(principal -> Wildcards.matches(principal, host)));
  }
}
