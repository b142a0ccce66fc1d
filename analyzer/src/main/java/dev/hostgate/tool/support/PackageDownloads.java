package dev.hostgate.tool.support;

import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one run of a package manager.
 *
 * @param proxy from the tool's own settings; null leaves it to the environment, empty means none
 */
public record PackageDownloads(
    ToolCall call, ProxySelection client, @Nullable PartialString proxy) {
  public void fetch(PartialString url, String... via) {
    if (!url.startsWith("/")) {
      client.fetchThrough(call, Url.parse(url, "https"), proxy, via);
    }
  }

  /** Reports a registry's index and the servers that its downloads come from. */
  public void fetch(Registry registry, String... via) {
    fetch(PartialString.of(registry.index()), via);
    for (String companion : registry.companions()) {
      fetch(PartialString.of(companion), via);
    }
  }

  /** Reports a fetch by git, which happens outside any repository of the user's. */
  public static void fetchWithGit(ToolCall call, PartialString url, String via) {
    git(call, url, via).delegate();
  }

  /** Prepares what {@link #fetchWithGit} reports. */
  public static ChildLaunch git(ToolCall call, PartialString url, String via) {
    return call.launch(
            ArgumentLists.concat(PartialString.listOf("git", "ls-remote", "--"), List.of(url)))
        .in(call.file("/"))
        .via(via);
  }
}
