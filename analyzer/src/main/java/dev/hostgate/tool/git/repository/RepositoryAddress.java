package dev.hostgate.tool.git.repository;

import com.google.common.collect.ImmutableList;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * A repository's URL or path, and how git came to it.
 *
 * @param remote the name of the remote that it belongs to; empty if it was given directly
 */
public record RepositoryAddress(PartialString url, String remote, List<String> via) {
  public static RepositoryAddress given(PartialString url, String... via) {
    return new RepositoryAddress(url, "", List.of(via));
  }

  /** Returns the address that {@code step} turns this one into. */
  public RepositoryAddress then(PartialString newUrl, String step) {
    return new RepositoryAddress(newUrl, remote, viaAnd(step));
  }

  public List<String> viaAnd(String step) {
    return ImmutableList.<String>builder().addAll(via).add(step).build();
  }

  /** Tells whether git takes it for a path: no colon stands before the first slash. */
  public boolean isPath() {
    String prefix = url.knownPrefix();
    int colon = prefix.indexOf(':');
    int slash = prefix.indexOf('/');
    return prefix.startsWith("file://")
        || (slash < 0 ? colon < 0 && url.isKnown() : colon < 0 || slash < colon);
  }
}
