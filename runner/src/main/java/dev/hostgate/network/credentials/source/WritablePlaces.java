package dev.hostgate.network.credentials.source;

import dev.hostgate.credential.PlantedLinks;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.PathGlobs;
import dev.hostgate.sandbox.RealPaths;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.SandboxSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Where a project or a sandboxed command could have put a file, which then is not the user's. */
final class WritablePlaces {
  private static final List<String> PROJECT_MARKS =
      List.of(".git", Places.PROJECT_FOLDER, "pyvenv.cfg", "node_modules");

  /** Homebrew, which lives in the last three, is a git repository. */
  private static final List<String> INSTALLATIONS =
      List.of("/usr", "/bin", "/sbin", "/opt/homebrew", "/home/linuxbrew/.linuxbrew");

  private final Path home;
  private final Path project;
  private final List<Path> temporary = new ArrayList<>();
  private final List<Path> allowed = new ArrayList<>();

  WritablePlaces(Gatekeeper gate) {
    home = real(gate.places().home());
    project = real(gate.places().project());
    for (String name :
        List.of("/tmp", gate.workspace().ownEnvironment().getOrDefault("TMPDIR", ""))) {
      if (name.startsWith("/")) {
        temporary.add(real(Path.of(name)));
      }
    }
    PathGlobs globs = new PathGlobs(gate.sandbox(), gate.places().home());
    for (SandboxSettings.PathRule rule : gate.sandbox().allowWrite()) {
      globs.expand(rule, false).forEach(path -> allowed.add(real(path)));
    }
  }

  /** Tells whether a command of this project can change what an absolute path leads to. */
  boolean has(Path path) {
    return anyStep(path, this::isWritable);
  }

  /** The same for the name alone, wherever a link of that name leads. */
  boolean hasName(Path path) {
    return isWritable(inRealFolder(path));
  }

  /** The same for a program, which must not come from any other project either. */
  boolean hasProgram(Path path) {
    return anyStep(path, step -> isWritable(step) || isInSomeProject(step));
  }

  /** Tests each link on the way, since any of them could be replaced, and where the path ends. */
  private static boolean anyStep(Path path, Predicate<Path> test) {
    RealPaths.Real real = new RealPaths().of(path);
    return test.test(real.path()) || real.links().stream().anyMatch(link -> test.test(link.path()));
  }

  private boolean isWritable(Path real) {
    if (allowed.stream().anyMatch(real::startsWith)) {
      return true;
    }
    // The home folder is not writable for lying in a temporary one.
    if (temporary.stream()
        .anyMatch(at -> real.startsWith(at) && !(home.startsWith(at) && real.startsWith(home)))) {
      return true;
    }
    // With the home folder as the project, its dot files are still where the user's settings are.
    return project.getParent() != null
        && real.startsWith(project)
        && !(home.startsWith(project) && real.toString().startsWith(home + "/."));
  }

  private boolean isInSomeProject(Path real) {
    if (INSTALLATIONS.stream().anyMatch(real::startsWith)
        || !PlantedLinks.mayBeInProject(real, home)) {
      return false;
    }
    for (Path at = real; at != null && !home.startsWith(at); at = at.getParent()) {
      for (String mark : PROJECT_MARKS) {
        if (Files.exists(at.resolve(mark))) {
          return true;
        }
      }
    }
    return false;
  }

  private static Path inRealFolder(Path path) {
    return real(path.resolveSibling("")).resolve(String.valueOf(path.getFileName()));
  }

  private static Path real(Path path) {
    return new RealPaths().of(path).path();
  }
}
