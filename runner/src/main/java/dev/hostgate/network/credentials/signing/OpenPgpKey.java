package dev.hostgate.network.credentials.signing;

import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.network.credentials.UserPrograms;
import java.nio.file.Path;
import java.util.List;

/** A key of the user's GnuPG. */
final class OpenPgpKey implements SigningKey {
  static final String FORMAT = "openpgp";

  private final KeyPrograms programs;
  private final String program;
  private final String id;

  /** Without {@code user.signingKey}, git names the key by the committer. */
  OpenPgpKey(UserGitConfig config, KeyPrograms programs) throws UnusableKeyException {
    this.programs = programs;
    program = config.path("gpg.program", "gpg");
    String email = config.get("committer.email", config.get("user.email", ""));
    email = programs.environment().getOrDefault("GIT_COMMITTER_EMAIL", email);
    id = config.get("user.signingkey", email.isEmpty() ? "" : "<" + email + ">");
    if (id.isEmpty()) {
      throw new UnusableKeyException("the user's own git configuration has no user.signingKey");
    }
    String named = programs.environment().getOrDefault("GNUPGHOME", "");
    Path folder = named.isEmpty() ? config.home().resolve(".gnupg") : Path.of(named);
    // These options can name a program to run.
    for (String file : List.of("gpg.conf", "gpg-agent.conf", "common.conf")) {
      if (!programs.isTrusted(folder.resolve(file))) {
        throw new UnusableKeyException("a sandboxed command could change " + folder.resolve(file));
      }
    }
  }

  @Override
  public String format() {
    return FORMAT;
  }

  @Override
  public String name() {
    return "gpg key " + id;
  }

  @Override
  public boolean isNamedBy(String wanted) {
    return id.startsWith("<") ? wanted.endsWith(id) : wanted.equals(id);
  }

  @Override
  public String sign(Path payload) throws UnusableKeyException {
    ProcessBuilder gpg = programs.command(List.of(program, "--batch", "-bsau", id));
    UserPrograms.Result result =
        programs.run(gpg.redirectInput(payload.toFile()), KeyPrograms.INTERACTIVE_TIMEOUT);
    if (!result.succeeded()) {
      throw new UnusableKeyException(
          result.errorText()
              + ". If the key has a passphrase, sign once outside the sandbox, so that gpg-agent"
              + " has it");
    }
    return result.out();
  }

  @Override
  public String publicKey() throws UnusableKeyException {
    return programs.run(program, "--batch", "--armor", "--export", "--", id).out();
  }
}
