package dev.hostgate.network.credentials.source;

import dev.hostgate.net.Endpoint;
import java.nio.file.Path;
import java.util.List;

/** One tool's store of credentials. An instance serves one run. */
interface CredentialSource {
  /**
   * Returns what the user has for a host, the strongest first.
   *
   * @param target without a port, it stands for any
   */
  List<FoundCredential> find(Endpoint target);

  /** Returns the files of certificate authorities that the tool is set to trust. */
  default List<Path> authorities() {
    return List.of();
  }

  /** Returns the variables that override the tool's own setting of those, if it has one. */
  default List<String> authorityVariables() {
    return List.of();
  }

  /** Returns a phrase for each named credential whose host the user's own files do not give. */
  default List<String> unbound() {
    return List.of();
  }
}
