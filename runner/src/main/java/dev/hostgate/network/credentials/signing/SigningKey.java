package dev.hostgate.network.credentials.signing;

import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import java.io.IOException;
import java.nio.file.Path;

/** The key that the user's git configuration signs with. */
interface SigningKey {
  static SigningKey of(UserGitConfig config, KeyPrograms programs) throws UnusableKeyException {
    String format = config.get("gpg.format", OpenPgpKey.FORMAT);
    return switch (format) {
      case OpenPgpKey.FORMAT -> new OpenPgpKey(config, programs);
      case SshSigningKey.FORMAT -> new SshSigningKey(config, programs);
      default -> throw new UnusableKeyException("hostgate does not sign in the format " + format);
    };
  }

  /** Returns the value of {@code gpg.format}. */
  String format();

  /** Returns what the log calls it. */
  String name();

  /** Tells whether git, in the sandbox, means this key by that text. */
  boolean isNamedBy(String wanted);

  /** Returns the signature, in ASCII, of a file in a folder that no sandbox sees. */
  String sign(Path payload) throws UnusableKeyException, IOException;

  String publicKey() throws UnusableKeyException;
}
