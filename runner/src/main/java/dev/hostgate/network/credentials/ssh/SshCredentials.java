package dev.hostgate.network.credentials.ssh;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.workspace.KeyUse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the user has for signing in to a host by ssh. A command's own options are ignored, so
 * it cannot choose a key or vouch for a host key.
 */
public final class SshCredentials {
  private final KeyPrograms programs;
  private @Nullable SshConfigFiles files;

  public SshCredentials(PolicyContext policyContext) {
    this(new KeyPrograms(policyContext));
  }

  SshCredentials(KeyPrograms programs) {
    this.programs = programs;
  }

  /**
   * Returns the names of the agent and the key files that would be used; none if known_hosts lacks
   * the host, or ssh's configuration cannot be used. Without a port, it is the one that ssh takes.
   */
  public List<String> namesFor(Endpoint host) {
    Set<String> names = new LinkedHashSet<>();
    try {
      for (SshServer server : serversAt(host)) {
        if (server.agent() != null) {
          names.add(server.agent().toString());
        }
        server.files().forEach(file -> names.add(file.name()));
      }
    } catch (UnusableKeyException e) {
      return List.of();
    }
    return List.copyOf(names);
  }

  /** Returns the server of a login that analysis has seen. An alias counts if it is the user's. */
  SshServer serverOf(KeyUse.SshLogin login) throws UnusableKeyException {
    configFiles();
    Endpoint endpoint = login.server();
    for (String name : List.of(login.alias(), endpoint.host())) {
      SshOptions options = SshOptions.of(programs, name, login.user(), endpoint.port());
      if (options != null && options.endpoint().host().equals(endpoint.host())) {
        return SshServer.of(programs, options, true);
      }
    }
    throw new UnusableKeyException("ssh's configuration gives that name to another host");
  }

  /** Returns the servers in known_hosts that a program may mean by a host, under any alias. */
  List<SshServer> serversAt(Endpoint host) throws UnusableKeyException {
    List<SshServer> servers = new ArrayList<>();
    if (!Files.isDirectory(SshConfigFiles.userFolder())) {
      return servers;
    }
    Set<String> names = new LinkedHashSet<>(List.of(host.host()));
    names.addAll(configFiles().aliasesOf(host.host()));
    for (String name : names) {
      SshOptions options = SshOptions.of(programs, name, null, null);
      boolean usualPort =
          options == null || host.port() == null || host.port().equals(options.endpoint().port());
      options = usualPort ? options : SshOptions.of(programs, name, null, host.port());
      if (options != null && options.endpoint().host().equals(host.host())) {
        servers.add(SshServer.of(programs, options, usualPort));
      }
    }
    servers.removeIf(server -> server.knownHosts().isEmpty());
    return servers;
  }

  private SshConfigFiles configFiles() throws UnusableKeyException {
    if (files == null) {
      files = new SshConfigFiles(programs);
    }
    return files;
  }
}
