package dev.hostgate.network.credentials.ssh;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.net.ProtocolException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A public key or certificate, as the Base64 of its encoding on the wire. */
public record SshKey(String base64) {
  static SshKey of(byte[] blob) {
    return new SshKey(Base64.getEncoder().encodeToString(blob));
  }

  /** Reads {@code TYPE BASE64 [COMMENT]}, and returns null for any other text. */
  public static @Nullable SshKey parse(String line) {
    List<String> words = Splitter.onPattern("\\s+").splitToList(line.strip());
    try {
      SshKey key = words.size() < 2 ? null : of(Base64.getDecoder().decode(words.get(1)));
      return key != null && key.type().equals(words.get(0)) ? key : null;
    } catch (IllegalArgumentException | ProtocolException malformed) {
      return null;
    }
  }

  byte[] blob() {
    return Base64.getDecoder().decode(base64);
  }

  String type() throws ProtocolException {
    return new WireReader(blob()).text();
  }

  /** Returns the name that {@code ssh-add -l} gives a key. */
  public String fingerprint() {
    byte[] hash = Hashing.sha256().hashBytes(blob()).asBytes();
    return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(hash);
  }
}
