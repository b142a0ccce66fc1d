package dev.hostgate.lint;

import com.google.common.util.concurrent.Futures;
import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.script.ScriptAnalyzer;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lints a repository. {@link FileDiscovery} lists the files; for each, a reader cuts out the shell
 * text, a {@link ScriptAnalyzer} follows it and the {@link FindingEvaluator} applies the policy.
 * Files are worked on in parallel, and the order in which they finish makes no difference to the
 * report.
 */
public final class Linter {
  private static final int MAX_THREADS = 8;

  /** Files larger than this take turns, so that two of them cannot fill the memory together. */
  private static final long LARGE_FILE_BYTES = 512 << 10;

  /** Receives the progress of a run, from any thread. */
  public interface Observer {
    void progress(int done, int total);

    /** A file that the user has named was left out. */
    void skipped(String file, String why);
  }

  private final Path root;
  private final PolicyContext policyContext;
  private final FindingEvaluator evaluator;
  private final Observer observer;
  private final Object largeFiles = new Object();

  /** Reads the policy of the repository at {@code root}. */
  public Linter(Path root, SettingsFlags flags, Observer observer) throws SettingsException {
    this(root, PolicyContext.openRepository(new DiskWorkspace(root, Map.of()), flags), observer);
  }

  Linter(Path root, PolicyContext policyContext, Observer observer) {
    this.root = root;
    this.policyContext = policyContext;
    this.evaluator = new FindingEvaluator(policyContext.network().policy(), root);
    this.observer = observer;
  }

  /**
   * Returns the repository whose policy applies: that of the working folder, unless the paths all
   * lie in another one, which is not part of it.
   */
  public static Path repository(Path folder, List<Path> paths) throws IOException {
    Path own = projectOf(folder);
    Path other = paths.isEmpty() ? own : projectOf(paths.get(0).toRealPath());
    if (other.equals(own) || !isMarked(other) || (isMarked(own) && other.startsWith(own))) {
      return own;
    }
    for (Path path : paths) {
      if (!path.toRealPath().startsWith(other)) {
        return own;
      }
    }
    return other;
  }

  static Path projectOf(Path real) {
    Path folder = Files.isDirectory(real) ? real : Objects.requireNonNull(real.getParent());
    return Path.of(new DiskWorkspace(folder, Map.of()).project());
  }

  private static boolean isMarked(Path folder) {
    return GitDirectory.isWorkTree(folder)
        || Files.exists(folder.resolve(HostgatePaths.PROJECT_FOLDER));
  }

  /** Returns a linter with this one's policy for another copy of the repository. */
  public Linter at(Path copy) {
    return new Linter(copy, policyContext, observer);
  }

  public PolicyContext policyContext() {
    return policyContext;
  }

  /**
   * Lints files and folders that exist; with none, the repository.
   *
   * @param excluded patterns as in a .gitignore at the root
   * @param suppressions whether comments may excuse findings
   */
  public LintReport lint(
      List<Path> paths, List<String> excluded, boolean suppressions, Set<LintRule> failing)
      throws IOException {
    FileDiscovery discovery = new FileDiscovery(root, excluded);
    for (Path path : paths.isEmpty() ? List.of(root) : paths) {
      discovery.add(path);
    }
    Map<String, FileLinter> files = new TreeMap<>();
    Collection<LintTarget> pending = discovery.targets();
    while (!pending.isEmpty()) {
      List<FileLinter> batch = new ArrayList<>();
      for (LintTarget target : pending) {
        FileLinter file = new FileLinter(target, evaluator, policyContext.network().commands());
        files.put(target.name(), file);
        batch.add(file);
      }
      runAll(new ArrayList<>(batch));
      Map<String, LintTarget> next = new TreeMap<>();
      for (FileLinter file : batch) {
        for (LintTarget target : file.included) {
          FileLinter earlier = files.get(target.name());
          boolean fresh =
              earlier == null || (earlier.target.kind() == null && earlier.skipped != null);
          if (fresh && !discovery.isExcluded(target.path(), false)) {
            next.putIfAbsent(target.name(), target);
          }
        }
      }
      pending = next.values();
    }
    return report(files.values(), discovery, suppressions, failing);
  }

  private void runAll(List<FileLinter> batch) {
    // The largest go first, or one thread would be left alone with one at the end.
    batch.sort(Comparator.comparingLong(file -> -file.size));
    AtomicInteger next = new AtomicInteger();
    AtomicInteger done = new AtomicInteger();
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement(); i < batch.size(); i = next.getAndIncrement()) {
            run(batch.get(i));
            observer.progress(done.incrementAndGet(), batch.size());
          }
        };
    int count =
        Math.min(Math.min(MAX_THREADS, batch.size()), Runtime.getRuntime().availableProcessors());
    ExecutorService pool = Executors.newFixedThreadPool(count, ScriptAnalyzer::newThread);
    try {
      List<Future<?>> workers = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        workers.add(pool.submit(work));
      }
      workers.forEach(Futures::getUnchecked);
    } finally {
      pool.shutdown();
    }
  }

  private void run(FileLinter file) {
    if (file.size < LARGE_FILE_BYTES) {
      file.run();
      return;
    }
    synchronized (largeFiles) {
      file.run();
    }
  }

  private LintReport report(
      Collection<FileLinter> files,
      FileDiscovery discovery,
      boolean suppressions,
      Set<LintRule> failing) {
    List<LintReport.Fault> faults = new ArrayList<>(discovery.faults());
    Set<String> unread = new TreeSet<>(discovery.unread());
    int linted = 0;
    for (FileLinter file : files) {
      linted += file.linted ? 1 : 0;
      if (file.fault != null) {
        faults.add(new LintReport.Fault(file.target.name(), file.fault));
      } else if (file.isTemplate) {
        unread.add(file.target.name());
      } else if (file.skipped != null && file.target.named()) {
        observer.skipped(file.target.name(), file.skipped);
      }
    }
    faults.sort(Comparator.comparing(LintReport.Fault::file));
    return new LintReport(
        linted, FindingMerger.merge(files, suppressions), faults, List.copyOf(unread), failing);
  }
}
