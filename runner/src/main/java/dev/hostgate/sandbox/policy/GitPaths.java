package dev.hostgate.sandbox.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.project.NestedProjects;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.workspace.GitDirectory;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The paths that git must write outside the project, and the paths that make git run code. */
public final class GitPaths {
  public static final String CONFIG = "git's configuration";

  private static final String HOOKS = "git's hooks";
  private static final String LAYOUT = "where git finds its hooks and configuration";
  private static final int MAX_FILES = 2_000;
  private static final int MAX_MODULE_DEPTH = 8;

  private final Workspace disk;
  private final Path home;
  private final Path project;
  private final boolean configIsWritable;
  private final SandboxPolicy.Builder rules;
  private final List<String> faults;
  private final Set<Path> seen = new HashSet<>();
  private final Set<Path> trees = new LinkedHashSet<>();
  private SandboxPolicy.@Nullable Ignoring ignoreList;

  /** {@code faults} gets a sentence if the hooks cannot be found. */
  GitPaths(PolicyContext policyContext, SandboxPolicy.Builder rules, List<String> faults) {
    this.faults = faults;
    this.disk = policyContext.workspace();
    this.home = policyContext.hostgatePaths().home();
    this.project = policyContext.hostgatePaths().project();
    this.configIsWritable = policyContext.sandbox().allowGitConfig().value();
    this.rules = rules;
  }

  /** {@code top} is the highest writable folder of the project. */
  void add(Path top) {
    Path tree = GitDirectory.workTreeAround(project);
    if (tree != null) {
      addRepository(tree, tree.equals(top));
    }
    if (!GitDirectory.isWorkTree(top)) {
      rules.add(
          configIsWritable ? Access.NO_HOOKS : Access.NO_HOOKS_OR_CONFIG,
          top.resolve(".git"),
          HOOKS);
    }
    for (Path nested : NestedProjects.repositoriesBelow(project)) {
      GitConfigText.values(bytes(nested.resolve(".git/config")), "core\\.hookspath")
          .forEach(this::addHookFolder);
    }
    Set<Path> from = tree == null ? Set.of(project) : trees;
    addConfig(home.resolve(".gitconfig"), from);
    Set<Path> named = new LinkedHashSet<>();
    for (Path folder : variable("XDG_CONFIG_HOME", home.resolve(".config"))) {
      named.add(folder.resolve("git/config"));
    }
    named.addAll(variable("GIT_CONFIG_GLOBAL", home.resolve(".gitconfig")));
    named.addAll(variable("GIT_CONFIG_SYSTEM", Path.of("/etc/gitconfig")));
    named.forEach(config -> addConfig(config, from));
    if (Math.max(seen.size(), trees.size()) >= MAX_FILES) {
      faults.add(
          "git has more than "
              + MAX_FILES
              + " submodules, worktrees or included files here, so not all hooks can be found");
    }
  }

  SandboxPolicy.@Nullable Ignoring ignoreList() {
    return ignoreList;
  }

  private void addRepository(Path tree, boolean writable) {
    Path folder = tree.resolve(".git");
    Path common = folder;
    if (!folder.toFile().isDirectory()) {
      rules.guard(GuardedFormat.GIT_POINTER, Access.READ_ONLY, folder, LAYOUT);
      GitDirectory git = GitDirectory.ofReadable(tree);
      if (git == null) {
        return;
      }
      folder = git.own();
      common = git.common();
      if (writable && pointsBack(git, tree)) {
        rules.add(Access.WRITABLE, common, "the project's git folder");
      }
    }
    Path real = real(common);
    if (real != null && !real.toString().endsWith(".git") && !real.toString().contains(".git/")) {
      rules.guard(GuardedFormat.GIT_FOLDER, Access.GUARDED, real, LAYOUT);
    }
    trees.add(tree);
    addOtherTrees(common);
    // If a command added a HEAD and damaged .git, the project itself would pass for a git folder.
    if (!tree.resolve("HEAD").toFile().exists()) {
      rules.guard(GuardedFormat.GIT_HEAD, Access.READ_ONLY_OR_ABSENT, tree.resolve("HEAD"), LAYOUT);
    }
    addGitFolder(folder, common, trees);
    rules.guard(
        GuardedFormat.GIT_COMMON_FOLDER,
        Access.READ_ONLY_OR_ABSENT,
        common.resolve("commondir"),
        LAYOUT);
    addModules(folder.resolve("modules"), 0);
    ignoreList = new SandboxPolicy.Ignoring(common.resolve("info/exclude"), tree);
  }

  /** A relative core.hooksPath leads to another folder in each worktree. */
  private void addOtherTrees(Path common) {
    for (Path tree : GitDirectory.workTreesOf(common, Integer.MAX_VALUE)) {
      if (trees.size() < MAX_FILES) {
        trees.add(tree);
      }
    }
    for (Path tree : trees) {
      if (tree.resolve(".husky").toFile().exists()) {
        rules.guard(GuardedFormat.GIT_HOOK, Access.READ_ONLY, tree.resolve(".husky"), HOOKS);
      }
    }
  }

  /** A command can write a .git file in a subfolder, so one counts only if its target agrees. */
  private boolean pointsBack(GitDirectory git, Path tree) {
    Path common = git.common();
    if (!common.resolve("HEAD").toFile().isFile() || !common.resolve("objects").toFile().exists()) {
      return false;
    }
    return git.own().equals(common)
        ? tree.equals(workTree(common))
        : common.equals(git.listedBy(tree));
  }

  private void addGitFolder(Path folder, Path common, Set<Path> workTrees) {
    addHooks(common.resolve("hooks"));
    rules.guard(
        GuardedFormat.GIT_COMMON_FOLDER,
        Access.READ_ONLY_OR_ABSENT,
        folder.resolve("commondir"),
        LAYOUT);
    addConfig(common.resolve("config"), workTrees);
    if (Ascii.toLowerCase(read(common.resolve("config"))).contains("worktreeconfig")) {
      addConfig(folder.resolve("config.worktree"), workTrees);
      addConfig(common.resolve("config.worktree"), workTrees);
    }
  }

  /** A hook is often a link to a script in the work tree. */
  private void addHooks(Path folder) {
    rules.guard(GuardedFormat.GIT_HOOK, Access.READ_ONLY, folder, HOOKS);
    for (String name : disk.list(folder.toString())) {
      if (!name.endsWith(".sample") && disk.linkTarget(folder + "/" + name) != null) {
        rules.guard(GuardedFormat.GIT_HOOK, Access.READ_ONLY, folder.resolve(name), HOOKS);
      }
    }
  }

  private void addModules(Path folder, int depth) {
    for (String name :
        depth < MAX_MODULE_DEPTH ? disk.list(folder.toString()) : List.<String>of()) {
      Path module = folder.resolve(name);
      if (!module.resolve("config").toFile().isFile()) {
        addModules(module, depth + 1);
      } else if (seen.size() < MAX_FILES) {
        Path tree = workTree(module);
        if (tree != null && tree.resolve(".git").toFile().isFile()) {
          rules.guard(GuardedFormat.GIT_POINTER, Access.READ_ONLY, tree.resolve(".git"), LAYOUT);
        }
        addGitFolder(module, module, Set.of(tree == null ? module : tree));
        addModules(module.resolve("modules"), depth + 1);
      }
    }
  }

  private void addConfig(Path file, Set<Path> workTrees) {
    if (file.startsWith("/dev") || seen.size() >= MAX_FILES || !seen.add(file)) {
      return;
    }
    if (!configIsWritable) {
      rules.guard(GuardedFormat.GIT_CONFIG, Access.READ_ONLY_FILE, file, CONFIG);
    }
    Path shut = PrivateFolder.unsearchableAncestor(file);
    if (shut != null) {
      faults.add("git's hooks cannot be found, since " + shut + " cannot be entered; chmod u+x it");
    }
    byte[] text = bytes(file);
    for (String hooks : GitConfigText.values(text, "core\\.hookspath")) {
      addHookFolder(hooks);
      for (Path tree : workTrees) {
        Path path = resolve(tree, hooks);
        if (path != null && !tree.startsWith(path)) {
          addHooks(path);
        }
      }
    }
    for (String name : GitConfigText.values(text, "include(if\\..*)?\\.path")) {
      Path path = resolve(file.resolveSibling(""), name);
      if (path != null) {
        addConfig(path, workTrees);
      }
    }
  }

  /** Takes a value of core.hooksPath. A relative one is guarded by its name, at any depth. */
  private void addHookFolder(String hooks) {
    Path relative = hooks.startsWith("~") ? null : resolve(Path.of(""), hooks);
    if (relative != null
        && !relative.isAbsolute()
        && !relative.startsWith("..")
        && !relative.toString().isEmpty()) {
      rules.hookFolder(relative);
    }
  }

  private @Nullable Path workTree(Path folder) {
    List<String> named = GitConfigText.values(bytes(folder.resolve("config")), "core\\.worktree");
    Path tree = resolve(folder, Iterables.getLast(named, ""));
    return tree == null ? null : real(tree);
  }

  private @Nullable Path real(Path path) {
    String real = disk.realPath(path.toString());
    return real == null ? null : Path.of(real);
  }

  private @Nullable Path resolve(Path base, @Nullable String text) {
    if (text == null || text.isEmpty() || text.startsWith("/dev/")) {
      return null;
    }
    try {
      return (text.startsWith("~/") ? home.resolve(text.substring(2)) : base.resolve(text))
          .normalize();
    } catch (InvalidPathException e) {
      return null;
    }
  }

  private List<Path> variable(String name, Path otherwise) {
    return disk.valuesOf(name).stream()
        .map(value -> value.startsWith("/") ? Path.of(value) : otherwise)
        .toList();
  }

  private String read(Path file) {
    return new String(bytes(file), UTF_8);
  }

  private byte[] bytes(Path file) {
    try {
      return file.toFile().isFile() ? disk.read(file.toString()) : new byte[0];
    } catch (IOException e) {
      return new byte[0];
    }
  }
}
