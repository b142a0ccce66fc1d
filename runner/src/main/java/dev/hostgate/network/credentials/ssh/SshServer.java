package dev.hostgate.network.credentials.ssh;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server as the user's own files know it: its host keys, and the keys that sign in to it. */
record SshServer(
    SshOptions options,
    KnownHosts knownHosts,
    List<KeyFile> files,
    @Nullable SshAgentClient agent) {
  static final int USUAL_PORT = 22;

  /**
   * Looks it up.
   *
   * @param surelySsh whether ssh is known to be spoken at that port. If not, an entry for the same
   *     host's usual port does not count.
   */
  static SshServer of(KeyPrograms programs, SshOptions options, boolean surelySsh)
      throws UnusableKeyException {
    Endpoint endpoint = options.endpoint();
    boolean aliased = surelySsh && !options.hostKeyAlias().isEmpty();
    String name = aliased ? options.hostKeyAlias() : endpoint.host();
    KnownHosts known = new KnownHosts(name);
    boolean withPort = !aliased && !Integer.valueOf(USUAL_PORT).equals(endpoint.port());
    if (withPort) {
      known.read(programs, options.knownHostsFiles(), "[" + name + "]:" + endpoint.port());
    }
    if (!withPort || (surelySsh && known.isEmpty())) {
      known.read(programs, options.knownHostsFiles(), name);
    }
    List<KeyFile> files = new ArrayList<>();
    for (Path path : options.identityFiles()) {
      KeyFile file = KeyFile.at(programs, path);
      if (file != null) {
        files.add(file);
      }
    }
    Path socket = options.agent();
    boolean hasAgent =
        socket != null && programs.writableLocations().isDirect(socket) && Files.exists(socket);
    return new SshServer(
        options, known, files, socket != null && hasAgent ? new SshAgentClient(socket) : null);
  }

  Endpoint endpoint() {
    return options.endpoint();
  }

  /** Returns the agent's keys and then the files'. {@code trouble} hears of a failing agent. */
  List<SshIdentity> identities(@Nullable SessionBinding binding, Consumer<String> trouble) {
    List<SshIdentity> identities = new ArrayList<>();
    if (agent != null) {
      try {
        for (SshKey key : agent.keys(binding)) {
          if (!options.identitiesOnly()
              || files.stream().anyMatch(file -> file.key().equals(key))) {
            identities.add(new SshIdentity.InAgent(agent, key));
          }
        }
      } catch (UnusableKeyException e) {
        trouble.accept(String.valueOf(e.getMessage()));
      }
    }
    identities.addAll(files);
    return identities;
  }
}
