package dev.hostgate.sandbox;

import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Mounts a project's own folder over a cache of the user's, as an overlay where that works. */
final class CacheMounts {
  private final Bubblewrap bubblewrap;
  private final GuardedPaths guarded;
  private @Nullable Boolean alone;

  CacheMounts(Bubblewrap bubblewrap, GuardedPaths guarded) {
    this.bubblewrap = bubblewrap;
    this.guarded = guarded;
  }

  List<String> options(Path cache, Path own) throws IOException {
    String users = cache.toString();
    String upper = StateFolders.create(own).toString();
    String[] names = cache.toFile().list();
    if (names == null || names.length == 0 || !overlays(cache, own)) {
      return List.of("--bind", upper, users);
    }
    if (alone == null) {
      // The kernel does not let two overlays write to one folder, so a second run writes to memory.
      alone = guarded.tryLockAlone(bubblewrap.probe().files().lease("caches " + own.getParent()));
    }
    return alone
        ? overlay(cache, own)
        : List.of("--overlay-src", users, "--overlay-src", upper, "--tmp-overlay", users);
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
