package dev.hostgate.sandbox;

import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Mounts a project's own folder over a cache of the user's, as an overlay where that works. */
final class CacheMounts {
  private final Bubblewrap bubblewrap;
  private boolean locked;

  CacheMounts(Bubblewrap bubblewrap) {
    this.bubblewrap = bubblewrap;
  }

  void addTo(Fence.Builder fence, Path cache, Path own) throws IOException {
    String users = cache.toString();
    String upper = StateFolders.create(own).toString();
    String[] names = cache.toFile().list();
    if (names == null || names.length == 0 || !overlays(cache, own)) {
      fence.arguments(List.of("--bind", upper, users));
      return;
    }
    if (!locked) {
      // The kernel does not let two overlays write to one folder, so a second run writes to memory.
      Path lease = bubblewrap.probe().files().lease("caches " + own.getParent());
      fence.guard("take_cache_lease", List.of(lease.toString()));
      locked = true;
    }
    fence.guard("if_alone", overlay(cache, own));
    fence.guard(
        "unless_alone",
        List.of("--overlay-src", users, "--overlay-src", upper, "--tmp-overlay", users));
  }

  private static List<String> overlay(Path cache, Path own) throws IOException {
    String work = StateFolders.create(Path.of(own + ".work")).toString();
    String users = cache.toString();
    return List.of("--overlay-src", users, "--overlay", own.toString(), work, users);
  }

  /** It takes bubblewrap 0.11, Linux 5.11, and file systems that agree. */
  private boolean overlays(Path cache, Path own) throws IOException {
    Path trial = own.resolveSibling("../trial").normalize();
    Probe probe = bubblewrap.probe();
    Proof proof = probe.proof(bubblewrap.program(), "overlay " + cache + " " + trial);
    Boolean known = proof.recall();
    if (known != null) {
      return known;
    }
    Path upper = Files.createTempDirectory(StateFolders.create(trial), "");
    List<String> arguments = bubblewrap.plain();
    arguments.addAll(overlay(cache, upper));
    boolean works = probe.starts(arguments);
    for (String left : List.of(".work/work", ".work", "")) {
      Files.deleteIfExists(Path.of(upper + left));
    }
    proof.remember(works);
    return works;
  }
}
