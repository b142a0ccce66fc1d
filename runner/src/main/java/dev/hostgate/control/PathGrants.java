package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.settings.LiteralPaths;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.settings.SettingsDraft;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.state.AtomicFile;
import dev.hostgate.state.SessionStore;
import dev.hostgate.state.StateFolders;
import dev.hostgate.state.WriteLock;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.LinkWalk;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Grants paths. Each grant is first tested against the sandbox's rules. One that would have no
 * effect is an error, and then nothing is written.
 */
public final class PathGrants {

  private final PolicyContext policyContext;

  public PathGrants(PolicyContext policyContext) {
    this.policyContext = policyContext;
  }

  /** Takes real paths, and returns the sentences that report the change. */
  public List<String> allow(List<Path> paths, boolean write, boolean forever)
      throws IOException, SettingsException {
    PathPermissions before = permissions(policyContext);
    List<Path> hidden = paths.stream().filter(path -> isHidden(path, before)).toList();
    List<Path> writable = write ? paths : List.of();
    List<Path> readable = write ? hidden : paths;
    requireUnmanaged(readable, write);
    SessionSettings proposed =
        SessionSettings.empty("").withPaths(texts(writable), texts(readable));
    PathPermissions after =
        permissions(policyContext.with(policyContext.settings().granting(proposed)));
    for (Path path : paths) {
      requireEffect(path, write, after);
    }

    String done =
        "Allowed " + (write ? "writing " : "reading ") + String.join(", ", texts(paths)) + " for ";
    List<String> report = new ArrayList<>();
    if (forever) {
      report.add(done + "good, in " + save(writable, readable) + ".");
    } else {
      SessionStore.change(
          policyContext.hostgatePaths(),
          now ->
              now.withPaths(
                  Grants.union(now.allowWrite(), proposed.allowWrite()),
                  Grants.union(now.allowRead(), proposed.allowRead())));
      report.add(done + "this session.");
    }
    for (Path path : readable) {
      if (write) {
        report.add("Also allowed reading " + path + ", since a hidden path cannot be written.");
      } else if (!hidden.contains(path)) {
        report.add(path + " was not hidden. To open a hidden path inside it, name that path.");
      }
    }
    return report;
  }

  private void requireUnmanaged(List<Path> readable, boolean write) throws SettingsException {
    SettingOrigin managed = policyContext.settings().switchedOn(SettingKey.MANAGED_READ_PATHS_ONLY);
    if (managed != null && !readable.isEmpty()) {
      throw refusal(
          readable.get(0),
          write,
          "only the administrator can open a hidden path: allowManagedReadPathsOnly is set ("
              + managed
              + ")");
    }
  }

  private static void requireEffect(Path path, boolean write, PathPermissions after)
      throws SettingsException {
    if (write ? after.canWrite(path) : !isHidden(path, after)) {
      return;
    }
    PathRule rule = after.ruleFor(path);
    if (rule == null) {
      throw refusal(path, write, "a folder on the way to it cannot be entered");
    }
    if (isHidden(path, after) && rule.access() != PathRule.Access.SEALED && !Files.exists(path)) {
      if (!write) {
        // The grant will make the path visible once it exists.
        return;
      }
      throw refusal(
          path,
          true,
          "it is missing from a hidden folder ("
              + rule.why()
              + "); create it first, or grant "
              + rule.path());
    }
    throw refusal(
        path,
        write,
        rule.why().startsWith("filesystem.")
            ? rule.why() + " covers it"
            : "it is always protected (" + rule.why() + ")");
  }

  private static SettingsException refusal(Path path, boolean write, String cause) {
    String wish = write ? "writable" : "readable";
    return new SettingsException(
        path + " cannot be made " + wish + ": " + cause + "\nNothing was changed.");
  }

  private static boolean isHidden(Path path, PathPermissions permissions) {
    PathRule rule = permissions.ruleFor(path);
    return !permissions.canRead(path)
        || (rule != null && rule.access() == PathRule.Access.REPLACED);
  }

  private static PathPermissions permissions(PolicyContext policyContext) {
    return new PathPermissions(
        Sandbox.defaultPolicy(policyContext).paths(), policyContext.hostgatePaths().home());
  }

  private Path save(List<Path> writable, List<Path> readable)
      throws IOException, SettingsException {
    Path file = policyContext.hostgatePaths().userFile();
    return WriteLock.<Path, SettingsException>withLock(
        policyContext.hostgatePaths(),
        () -> {
          SettingsDraft draft = SettingsDraft.of(file, SettingsLayer.USER);
          draft =
              adding(
                  adding(draft, SettingKey.ALLOW_WRITE, writable), SettingKey.ALLOW_READ, readable);
          StateFolders.create(Objects.requireNonNull(file.getParent()));
          AtomicFile.save(file, draft.bytes());
          return file;
        });
  }

  private static SettingsDraft adding(SettingsDraft draft, SettingKey list, List<Path> paths)
      throws SettingsException {
    List<String> missing = new ArrayList<>(paths.stream().map(LiteralPaths::entry).toList());
    draft.file().items(list).forEach(item -> missing.remove(item.text()));
    return draft.adding(list, missing);
  }

  private static List<String> texts(List<Path> paths) {
    return paths.stream().map(Path::toString).toList();
  }

  /** Follows the links in an absolute path, also one that leads to a missing file. */
  public static Path real(Path path) throws BadInputException {
    Workspace disk = new DiskWorkspace(Path.of("/"), Map.of());
    LinkWalk walk =
        LinkWalk.of(
            path.toString(),
            (from, next) -> {
              if (Files.exists(Path.of(from)) && !Files.isDirectory(Path.of(from))) {
                throw new BadInputException(
                    path + " cannot exist, since " + from + " is not a folder");
              }
              return disk.linkTarget(next);
            });
    if (walk.tooManyLinks()) {
      throw new BadInputException(path + " leads through too many symbolic links");
    }
    if (walk.path().indexOf('\uFFFD') >= 0) {
      throw new BadInputException(walk.path() + " cannot be granted, since its name is not UTF-8");
    }
    return Path.of(walk.path());
  }
}
