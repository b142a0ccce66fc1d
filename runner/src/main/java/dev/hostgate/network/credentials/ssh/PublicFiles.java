package dev.hostgate.network.credentials.ssh;

import dev.hostgate.network.credentials.KeySetup;
import dev.hostgate.redaction.FileMask;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shows ssh in the sandbox what it needs of ~/.ssh in order to use the lent agent. */
final class PublicFiles {
  private static final int MAX_OTHERS = 30;

  private PublicFiles() {}

  /**
   * Shows the public halves of the keys. With IdentityFile and {@code -i}, ssh uses those files to
   * choose among an agent's keys.
   */
  static void show(KeySetup run, List<SshServer> servers) {
    Path folder = SshConfigFiles.userFolder();
    Map<Path, SshKey> keys = new HashMap<>();
    for (String name : run.policyContext().workspace().list(folder.toString())) {
      Path half = folder.resolve(name);
      SshKey key =
          name.endsWith(".pub") && run.programs().isTrusted(half) ? KeyFile.read(half) : null;
      if (key != null && keys.size() < MAX_OTHERS) {
        keys.put(folder.resolve(name.substring(0, name.lastIndexOf('.'))), key);
      }
    }
    for (SshServer server : servers) {
      server.options().certificateFiles().forEach(run::showPublic);
      for (KeyFile file : server.files()) {
        keys.put(file.file(), file.key());
        run.showPublic(Path.of(file.file() + "-cert.pub"));
      }
    }
    keys.forEach((file, key) -> showPair(run, file, key));
    overrideAgent(run, folder.resolve("config"));
  }

  /** ssh also accepts a public key where it expects the private one. */
  private static void showPair(KeySetup run, Path file, SshKey key) {
    run.showPublic(KeyFile.publicHalf(file));
    try {
      if (run.programs().writableLocations().isHidden(file)) {
        run.show(file, key.type() + " " + key.base64() + "\n");
      }
    } catch (ProtocolException noKey) {
      // Then ssh has no use for it.
    }
  }

  /**
   * Puts the lent agent first in ssh's configuration. The first value wins, so the user's
   * IdentityAgent cannot bypass it.
   */
  private static void overrideAgent(KeySetup run, Path config) {
    String real = run.view().realPath(config.toString());
    for (FileMask mask : run.view().masks()) {
      if (mask.redactedText() != null && mask.path().equals(real)) {
        run.show(Path.of(mask.path()), "IdentityAgent SSH_AUTH_SOCK\n" + mask.redactedText());
      }
    }
  }
}
