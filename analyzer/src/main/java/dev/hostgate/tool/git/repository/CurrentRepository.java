package dev.hostgate.tool.git.repository;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the clients of forges need to know about the repository in the working folder. */
public final class CurrentRepository {
  /** A remote, with the URL that {@code git remote -v} shows, whose origins say where it is set. */
  public record Remote(String name, PartialString url, boolean chosen) {}

  private CurrentRepository() {}

  /** Returns the remotes that are not on this machine, by name; none without a known repository. */
  public static List<Remote> remotes(ToolCall call) {
    GitInvocation git = GitInvocation.of(call);
    git.goOnline();
    GitRemotes remotes = new GitRemotes(git);
    List<Remote> found = new ArrayList<>();
    for (PartialString name : remotes.names()) {
      RepositoryAddress address = remotes.fetchAddress(RepositoryAddress.given(name));
      if (!address.isPath()) {
        boolean chosen =
            Stream.of("gh-resolved", "glab-resolved")
                .anyMatch(key -> git.config().last("remote", name.chars(), key) != null);
        found.add(
            new Remote(name.chars(), address.url().from(String.join(", ", address.via())), chosen));
      }
    }
    found.sort(Comparator.comparing(Remote::name));
    return found;
  }
}
