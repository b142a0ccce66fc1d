package dev.hostgate.network.credentials.signing;

import com.google.common.base.Splitter;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.network.credentials.UserPrograms;
import dev.hostgate.network.credentials.ssh.SshKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An ssh key that signs for git: a file, or a public key whose other half is in an agent. */
final class SshSigningKey implements SigningKey {
  static final String FORMAT = "ssh";

  private static final String LITERAL = "key::";

  private final KeyPrograms programs;
  private final String program;
  private final String setting;
  private final @Nullable SshKey literal;

  SshSigningKey(UserGitConfig config, KeyPrograms programs) throws UnusableKeyException {
    this.programs = programs;
    program = config.path("gpg.ssh.program", "ssh-keygen");
    String named = config.path("user.signingkey", "");
    named = named.isEmpty() ? defaultKey(config, programs) : named;
    setting = named.startsWith(LITERAL) ? named.substring(LITERAL.length()) : named;
    literal = SshKey.parse(setting);
    if (literal == null && !programs.isTrusted(Path.of(setting))) {
      throw new UnusableKeyException("a sandboxed command could change the key " + setting);
    }
  }

  private static String defaultKey(UserGitConfig config, KeyPrograms programs)
      throws UnusableKeyException {
    String command = config.get("gpg.ssh.defaultkeycommand", "").strip();
    if (command.isEmpty()) {
      throw new UnusableKeyException("the user's own git configuration has no user.signingKey");
    }
    ProcessBuilder lookUp = programs.command(Splitter.onPattern("\\s+").splitToList(command));
    UserPrograms.Result result = programs.run(lookUp, KeyPrograms.SHORT_TIMEOUT);
    if (!result.succeeded() || result.out().isBlank()) {
      throw new UnusableKeyException("gpg.ssh.defaultKeyCommand gave no key");
    }
    return StringUtils.substringBefore(result.out(), '\n');
  }

  @Override
  public String format() {
    return FORMAT;
  }

  @Override
  public String name() {
    return "ssh key " + (literal == null ? setting : literal.fingerprint());
  }

  /** {@code wanted} is the path that git gives, and then what the sandbox can read there. */
  @Override
  public boolean isNamedBy(String wanted) {
    return literal == null
        ? StringUtils.substringBefore(wanted, '\t').equals(setting)
        : literal.equals(SshKey.parse(StringUtils.substringAfter(wanted, '\t')));
  }

  @Override
  public String sign(Path payload) throws UnusableKeyException, IOException {
    String key =
        literal == null
            ? setting
            : Files.writeString(payload.resolveSibling("key"), setting + "\n").toString();
    ProcessBuilder keygen =
        programs.command(
            List.of(program, "-Y", "sign", "-n", "git", "-f", key, payload.toString()));
    String agent = programs.environment().getOrDefault("SSH_AUTH_SOCK", "");
    if (!programs.writableLocations().isDirect(Path.of(agent))) {
      keygen.environment().remove("SSH_AUTH_SOCK");
    }
    UserPrograms.Result result = programs.run(keygen, KeyPrograms.INTERACTIVE_TIMEOUT);
    if (!result.succeeded()) {
      throw new UnusableKeyException(
          result.errorText() + ". If the key has a passphrase, ssh-add it outside the sandbox");
    }
    return Files.readString(Path.of(payload + ".sig"));
  }

  @Override
  public String publicKey() {
    return literal == null ? "" : LITERAL + setting;
  }
}
