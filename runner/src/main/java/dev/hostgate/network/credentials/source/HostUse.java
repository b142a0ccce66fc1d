package dev.hostgate.network.credentials.source;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.LendableHosts;
import dev.hostgate.workspace.KeyUse;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A program's use of a host, over HTTP as far as analysis can tell.
 *
 * @param program without its folder
 * @param withGit whether git may go there on its behalf
 */
record HostUse(Endpoint target, String program, CredentialClient client, boolean withGit) {
  private static final int SSH_PORT = 22;

  /**
   * Returns how a predicted host is used, or null if it is not allowed or no credential that goes
   * over HTTP is of use there.
   */
  static @Nullable HostUse of(Verdict.Host host, Endpoint target, List<KeyUse.By> keyUses) {
    String program = host.program().substring(host.program().lastIndexOf('/') + 1);
    CredentialClient client =
        LendableHosts.isDeclared(host) ? CredentialClient.GENERAL : CredentialClient.of(program);
    boolean withGit =
        client == CredentialClient.GENERAL
            || client == CredentialClient.GO
            || keyUses.contains(new KeyUse.By(program, new KeyUse.GitOverHttp(target)));
    boolean overSsh =
        keyUses.stream()
            .anyMatch(
                by -> by.use() instanceof KeyUse.SshLogin login && login.server().equals(target));
    boolean wanted =
        withGit || (client != CredentialClient.GIT && client != CredentialClient.OTHER);
    HostUse use = new HostUse(target, program, client, withGit);
    return wanted && use.isOverHttp() && !overSsh && host.status() == Verdict.Status.ALLOWED
        ? use
        : null;
  }

  boolean isOverHttp() {
    return !Objects.equals(target.port(), SSH_PORT);
  }

  /** Tells whether the program may run git. Clients such as curl only get git's credential. */
  boolean mayRunGit() {
    return CredentialClient.of(program) != CredentialClient.GENERAL;
  }
}
