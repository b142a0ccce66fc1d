package dev.hostgate.network.credentials.ssh;

import com.google.common.base.Splitter;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the user's known_hosts files have for one server. */
final class KnownHosts {
  private static final Splitter FIRST_FIELD = Splitter.onPattern("\\s+").limit(2);

  private final String principal;
  private final Set<SshKey> keys = new HashSet<>();
  private final Set<SshKey> authorities = new HashSet<>();
  private final Set<SshKey> revoked = new HashSet<>();

  /** {@code principal} is the name that a certificate must have. */
  KnownHosts(String principal) {
    this.principal = principal;
  }

  /** Adds the entries for a name. ssh-keygen matches the patterns and the hashed names. */
  void read(KeyPrograms programs, List<Path> files, String name) throws UnusableKeyException {
    for (Path file : files) {
      if (programs.isTrusted(file) && Files.isRegularFile(file)) {
        String found = programs.run("ssh-keygen", "-F", name, "-f", file.toString()).out();
        found.lines().map(String::strip).filter(line -> !line.startsWith("#")).forEach(this::add);
      }
    }
  }

  /** Adds an entry that is for this server. */
  void add(String line) {
    List<String> marked = FIRST_FIELD.splitToList(line);
    String marker = line.startsWith("@") && marked.size() > 1 ? marked.get(0) : "";
    List<String> fields = marker.isEmpty() ? marked : FIRST_FIELD.splitToList(marked.get(1));
    SshKey key = SshKey.parse(fields.get(fields.size() - 1));
    if (key != null) {
      switch (marker) {
        case "" -> keys.add(key);
        case "@cert-authority" -> authorities.add(key);
        default -> revoked.add(key);
      }
    }
  }

  boolean isEmpty() {
    return keys.isEmpty() && authorities.isEmpty();
  }

  /** As in ssh, a certificate that does not count leaves the key in it to be looked up. */
  boolean accepts(SessionBinding binding) {
    HostCertificate certificate = binding.certificate();
    if (revoked.contains(binding.hostKey())
        || (certificate != null && revoked.contains(certificate.authority()))) {
      return false;
    }
    return keys.contains(binding.hostKey())
        || (certificate != null
            && authorities.contains(certificate.authority())
            && certificate.isValidFor(principal));
  }
}
