package dev.hostgate.network.credentials.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.primitives.Ints;
import dev.hostgate.network.credentials.KeySetup;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.workspace.KeyUse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * Gives git in the sandbox a script in place of gpg and ssh-keygen, which sends the data to
 * hostgate for signing. A run that is about to sign gets the script even if signing is not lent, so
 * that the note is based on a failure that really happened.
 */
public final class SigningLending {
  private static final String COUNT = "GIT_CONFIG_COUNT";
  private static final int MAX_CLIENTS = 4;

  private SigningLending() {}

  public static void prepare(KeySetup run) throws IOException {
    boolean lent = new CredentialSettings(run.policyContext().settings()).signing();
    boolean signs = isSeen(run, KeyUse.Git.SIGNS);
    boolean maySign = signs || isSeen(run, KeyUse.Git.MAY_SIGN);
    if (!signs && !(lent && (maySign || isSeen(run, KeyUse.Git.VERIFIES)))) {
      return;
    }
    try {
      install(run, run.serve("sign", MAX_CLIENTS, new SigningService(run, lent, maySign)));
      if (lent && isSeen(run, KeyUse.Git.VERIFIES)) {
        showSigners(run);
      }
    } catch (UnusableKeyException e) {
      if (signs) {
        run.log().noteOnFailure("git was to sign, but no key can be lent: " + e.getMessage());
      }
    }
  }

  static String notLent(KeySetup run) {
    return "the sandbox hides the user's keys. To have commits and tags signed outside it, "
        + run.personsStep("hostgate auth allow --signing");
  }

  /** A git that another program starts as its helper does not count. */
  private static boolean isSeen(KeySetup run, KeyUse.Git use) {
    return run.view().keyUses().contains(new KeyUse.By("git", use));
  }

  private static void install(KeySetup run, Path socket) throws IOException, UnusableKeyException {
    String written = run.variable(COUNT).strip();
    Integer first = written.isEmpty() ? Integer.valueOf(0) : Ints.tryParse(written);
    if (first == null || first < 0) {
      throw new UnusableKeyException(COUNT + " is not a number");
    }
    Path script = run.folder().resolve("sign.sh");
    Files.writeString(
        script,
        "#!%s -p\nhostgate=%s socket=%s settings=%d\n%s"
            .formatted(
                run.programs().find("bash"),
                Printable.shellQuote(System.getProperty("hostgate.launcher", "hostgate")),
                Printable.shellQuote(socket.toString()),
                first,
                Resources.toString(Resources.getResource(SigningLending.class, "sign.sh"), UTF_8)));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("r-x------"));
    int count = first;
    set(run, count++, "gpg.program", script.toString());
    set(run, count++, "gpg.ssh.program", script.toString());
    set(
        run,
        count++,
        "gpg.ssh.defaultKeyCommand",
        Printable.shellQuote(script.toString()) + " default-key");
    run.set(COUNT, Integer.toString(count));
  }

  private static void set(KeySetup run, int index, String key, String value) {
    run.set("GIT_CONFIG_KEY_" + index, key);
    run.set("GIT_CONFIG_VALUE_" + index, value);
  }

  /** These lists of public keys are often kept in ~/.ssh. */
  private static void showSigners(KeySetup run) throws UnusableKeyException {
    UserGitConfig config = new UserGitConfig(run.policyContext(), run.programs());
    for (String key : List.of("gpg.ssh.allowedsignersfile", "gpg.ssh.revocationfile")) {
      run.showPublic(Path.of(config.path(key, "")));
    }
  }
}
