package dev.hostgate.lint;

import dev.hostgate.lint.read.FileKindDetector;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.FileKind;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.commons.lang3.ObjectUtils;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files to lint below the paths that the user gives, each once however many links lead to
 * it. It keeps nothing of the other files, of which a repository may have millions.
 */
final class FileDiscovery {
  private static final int FIRST_LINE_BYTES = 256;

  /** How many entries are examined together, in parallel. */
  private static final int BATCH = 2_000;

  /** {@code alias} is the path by which a link has led to it, or else its own. */
  private record ListedFile(CleanCheckout checkout, Path file, String path, String alias) {}

  private final CleanCheckout repository;
  private final @Nullable IgnoreNode excluded;
  private final Map<Path, CleanCheckout> others = new HashMap<>();
  private final Map<String, LintTarget> targets = new ConcurrentSkipListMap<>();
  private final Set<String> unread = new ConcurrentSkipListSet<>();
  private final Collection<LintReport.Fault> faults = new ConcurrentLinkedQueue<>();
  private final Deque<ListedFile> folders = new ArrayDeque<>();
  private final List<ListedFile> batch = new ArrayList<>();

  /** {@code excluded} are patterns as in a .gitignore at the root. */
  FileDiscovery(Path root, List<String> excluded) {
    this.repository = new CleanCheckout(root, true);
    this.excluded = excluded.isEmpty() ? null : IgnoredFiles.patterns(excluded);
  }

  Collection<LintTarget> targets() {
    return targets.values();
  }

  /** Returns the files of automation that lint has no reader for. */
  List<String> unread() {
    return List.copyOf(unread);
  }

  List<LintReport.Fault> faults() {
    return List.copyOf(faults);
  }

  /** Adds a file or a folder that exists. */
  void add(Path given) throws IOException {
    Path real = given.toRealPath();
    boolean isFolder = Files.isDirectory(real);
    CleanCheckout checkout =
        real.startsWith(repository.root())
            ? repository
            : others.computeIfAbsent(
                Linter.projectOf(real), root -> new CleanCheckout(root, false));
    String path = checkout.root().relativize(real).toString();
    if (isExcluded(path, isFolder)) {
      return;
    }
    checkout.reveal(path, isFolder);
    if (isFolder) {
      walk(new ListedFile(checkout, real, path, path));
    } else {
      FileKind kind = FileKindDetector.ofPath(path);
      add(
          new LintTarget(
              checkout,
              path,
              kind != null ? kind : FileKindDetector.ofPath(given.toString()),
              true));
    }
  }

  boolean isExcluded(String path, boolean isFolder) {
    if (excluded == null || path.isEmpty()) {
      return false;
    }
    return isExcluded(IgnoredFiles.parent(path), true)
        || Boolean.TRUE.equals(excluded.checkIgnored(path, isFolder));
  }

  /** Links may give a file several kinds. The choice must not depend on the order of the walk. */
  private void add(LintTarget target) {
    targets.merge(
        target.name(),
        target,
        (old, added) ->
            new LintTarget(
                old.checkout(),
                old.path(),
                ObjectUtils.min(old.kind(), added.kind()),
                old.named() || added.named()));
  }

  private void walk(ListedFile top) {
    folders.push(top);
    while (!folders.isEmpty()) {
      list(folders.pop());
      if (folders.isEmpty()) {
        visitBatch();
      }
    }
  }

  private void list(ListedFile folder) {
    CleanCheckout checkout = folder.checkout();
    try (DirectoryStream<Path> listing =
        Files.newDirectoryStream(checkout.root().resolve(folder.path()))) {
      for (Path child : listing) {
        String name = child.getFileName().toString();
        batch.add(
            new ListedFile(checkout, child, join(folder.path(), name), join(folder.alias(), name)));
        if (batch.size() == BATCH) {
          visitBatch();
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      faults.add(
          new LintReport.Fault(checkout.name(folder.path()), "is a folder that cannot be listed"));
    }
  }

  private static String join(String folder, String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  private void visitBatch() {
    batch.parallelStream().flatMap(entry -> visit(entry).stream()).toList().forEach(folders::push);
    batch.clear();
  }

  /** Returns the folder to list, if the entry is one or leads to one. */
  private List<ListedFile> visit(ListedFile entry) {
    CleanCheckout checkout = entry.checkout();
    Path file = entry.file();
    PosixFileAttributes own;
    try {
      own = Files.readAttributes(file, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException unreachable) {
      faults.add(new LintReport.Fault(checkout.name(entry.path()), "cannot be opened"));
      return List.of();
    }
    if (checkout.hides(entry.path(), own.isDirectory())
        || isExcluded(entry.path(), own.isDirectory())) {
      return List.of();
    } else if (own.isRegularFile()) {
      // Opening a file costs several times as much as listing it.
      boolean executable = own.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
      boolean other = !executable && FileKindDetector.isOtherFormat(file.getFileName().toString());
      addIfAutomation(entry, own.size() > 0 && !other);
    } else if (own.isSymbolicLink()) {
      return follow(entry);
    }
    // A folder with a .git is another repository, which some clones have and some do not.
    return own.isDirectory() && !new File(file.toFile(), ".git").exists()
        ? List.of(entry)
        : List.of();
  }

  private List<ListedFile> follow(ListedFile link) {
    CleanCheckout checkout = link.checkout();
    Path file = link.file();
    String target = checkout.find(AutomationFile.ROOT + "/" + link.path());
    if (target == null || isExcluded(target, Files.isDirectory(file))) {
      return List.of();
    }
    ListedFile reached = new ListedFile(checkout, file, target, link.alias());
    if (Files.isRegularFile(file)) {
      addIfAutomation(reached, true);
    }
    // Links to folders are not followed from behind another, so none can loop.
    return Files.isDirectory(file)
            && link.path().equals(link.alias())
            && !file.startsWith(checkout.root().resolve(target))
        ? List.of(reached)
        : List.of();
  }

  private void addIfAutomation(ListedFile entry, boolean mayBeScript) {
    String name = entry.file().getFileName().toString();
    FileKind kind = FileKindDetector.ofPath(entry.alias());
    try {
      if (kind == null && mayBeScript) {
        // It is opened by its Path, since no string can name a file whose name is not UTF-8.
        try (InputStream in = Files.newInputStream(entry.file())) {
          kind = FileKindDetector.ofFirstLine(FileText.firstLine(in.readNBytes(FIRST_LINE_BYTES)));
        }
      }
    } catch (IOException unreadable) {
      // An extension says that it is something else, such as a key.
      if (!name.contains(".")) {
        faults.add(new LintReport.Fault(entry.checkout().name(entry.path()), "cannot be opened"));
      }
    }
    if (kind != null) {
      add(new LintTarget(entry.checkout(), entry.path(), kind, false));
    } else if (FileKindDetector.isUnreadAutomation(entry.alias())) {
      unread.add(entry.checkout().name(entry.path()));
    }
  }
}
