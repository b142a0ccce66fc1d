package dev.hostgate.project;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingsLoader;
import dev.hostgate.state.KnownProjects;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Adds the {@code denyRead} and {@code denyWrite} entries of nested projects to the settings.
 *
 * <p>A walk of the whole tree would cost too much, so four cheap sources are joined: git's index, a
 * bounded search, the paths in the command, and the projects that earlier runs have met. A command
 * can change what the first three yield next time, but not the last.
 */
public final class NestedProjects {
  private NestedProjects() {}

  /** Returns the settings with those entries added. {@code command} may be empty. */
  public static PolicyContext addTo(PolicyContext policyContext, String command)
      throws SettingsException {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    Path project = hostgatePaths.project();
    SortedSet<Path> folders = new TreeSet<>(KnownProjects.read(hostgatePaths));
    folders.addAll(NamedProjects.in(command, Path.of(policyContext.workspace().cwd()), project));
    FolderSearch search = FolderSearch.below(project);
    folders.addAll(search.projects());
    TrackedProjects tracked = new TrackedProjects();
    tracked.add(Objects.requireNonNullElse(GitDirectory.workTreeAround(project), project));
    for (Path repository : search.repositories()) {
      tracked.add(repository);
    }
    folders.addAll(tracked.projects());

    List<Path> nested = new ArrayList<>();
    for (Path folder : folders) {
      if (folder.startsWith(project) && !folder.equals(project)) {
        nested.add(folder);
      }
    }
    if (nested.isEmpty() && tracked.warnings().isEmpty()) {
      return policyContext;
    }
    return policyContext.with(
        SettingsLoader.withNested(
            policyContext.settings(),
            policyContext.workspace(),
            hostgatePaths,
            nested,
            tracked.warnings()));
  }

  /** Returns the repositories that the bounded search finds below a folder. */
  public static List<Path> repositoriesBelow(Path folder) {
    return FolderSearch.below(folder).repositories();
  }

  /**
   * Records the projects whose denied paths are in force, before a command can hide them from the
   * next search. Returns a warning if that fails for a nested one.
   */
  public static List<String> remember(PolicyContext policyContext) {
    Set<Path> denying = policyContext.sandbox().denyingProjects();
    try {
      KnownProjects.add(policyContext.hostgatePaths(), denying);
      return List.of();
    } catch (IOException | SettingsException e) {
      // This project and those above it are found in any case.
      return denying.stream().allMatch(policyContext.hostgatePaths().project()::startsWith)
          ? List.of()
          : List.of("the nested projects cannot be remembered: " + e.getMessage());
    }
  }
}
