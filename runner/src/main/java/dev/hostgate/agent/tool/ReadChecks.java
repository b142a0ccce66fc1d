package dev.hostgate.agent.tool;

import dev.hostgate.report.NextSteps;
import dev.hostgate.sandbox.policy.PathPolicy;
import dev.hostgate.sandbox.policy.PathPolicy.Target;
import dev.hostgate.sandbox.policy.PathRule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps one tool call from reading what the sandbox hides.
 *
 * @param mayRewrite whether the hook may change the tool's arguments
 */
record ReadChecks(
    PathPolicy policy,
    PathSpellings spellings,
    Path project,
    boolean mayRewrite,
    ToolObjections objections) {
  private static final int MAX_NAMES = 5_000;
  private static final String USE_SHELL = "Use the shell tool, where the sandbox hides it";

  void read(String written) throws IOException {
    for (Path path : spellings.of(written)) {
      isVisible(policy.follow(path), false);
    }
  }

  /** Denies the call unless a sandboxed command would see the real file at the path. */
  boolean isVisible(Target target, boolean write) throws IOException {
    Path path = target.path();
    if (target.system()) {
      objections.deny(
          "the path leads into /proc or /dev, which show the agent's own secrets",
          "Use the shell tool, which has its own");
      objections.log(path, write, false);
      return false;
    }
    PathRule rule = policy.hiding(path);
    if (rule == null) {
      return true;
    }
    boolean grantable = rule.access() != PathRule.Access.SEALED && !write;
    String copy =
        rule.access() == PathRule.Access.REPLACED && !write
            ? "The shell tool shows a copy of it that has no secrets. "
            : "";
    objections.deny(
        path + " is hidden (" + rule.why() + ")",
        grantable
            ? copy + "To allow it, ask the user to run: " + NextSteps.allowPath(path, false)
            : "This is policy: go on without it, or tell the user");
    objections.log(path, write, grantable);
    return false;
  }

  /**
   * Checks a listing. As in the sandbox, a hidden file's name may be seen, but not the names in a
   * hidden folder.
   */
  void find(ToolUse.Find find) throws IOException {
    for (String pattern : AgentGlobs.alternatives(find.pattern())) {
      int wildcard = AgentGlobs.WILDCARD.indexIn(pattern + "*");
      int start = pattern.lastIndexOf('/', wildcard) + 1;
      if (AgentGlobs.PARENT.matcher(pattern.substring(wildcard)).find()
          || pattern.indexOf('{') >= 0) {
        objections.deny("the folders that this pattern reaches cannot be known", "Simplify it");
        return;
      }
      for (Path folder : spellings.of(find.path())) {
        findBelow(folder, "**/" + pattern);
        // The pattern itself may lead to another folder.
        for (Path named :
            new PathSpellings(folder, spellings.home()).of(pattern.substring(0, start))) {
          findBelow(named, pattern.substring(start));
        }
      }
    }
  }

  private void findBelow(Path folder, String pattern) throws IOException {
    Target root = policy.follow(folder);
    for (Path hidden : isVisible(root, false) ? policy.hiddenBelow(root.path()) : List.<Path>of()) {
      if (Files.isDirectory(hidden)
          && picksAny(AgentGlobs.mayMatch(pattern), hidden, root.path(), folder.toString(), 1)) {
        objections.deny("the pattern may match names in the hidden folder " + hidden, USE_SHELL);
        objections.log(hidden, false, true);
        return;
      }
    }
  }

  void search(ToolUse.Search search) throws IOException {
    SearchFilter filter = search.filter();
    Set<String> endings = new LinkedHashSet<>();
    List<Path> reached = new ArrayList<>();
    for (String written : search.paths()) {
      for (Path path : spellings.of(written)) {
        Target root = policy.follow(path);
        // A search of the whole file system would go through /proc.
        if (!isVisible(root.path().getParent() == null ? proc() : root, false)) {
          return;
        }
        for (Path hidden : policy.hiddenBelow(root.path())) {
          if (picksAny(filter.mayPick(), hidden, root.path(), written, 0)) {
            reached.add(hidden);
          }
          endings.addAll(relativeNames(hidden, root.path(), root.path()));
        }
      }
    }
    if (!reached.isEmpty()) {
      leaveOut(filter, endings, reached.get(0));
    }
  }

  private Target proc() {
    return policy.follow(Path.of("/proc"));
  }

  private void leaveOut(SearchFilter filter, Set<String> endings, Path example) {
    String narrowed = filter.without(endings);
    if (narrowed != null && narrowed.equals(filter.glob())) {
      return;
    } else if (narrowed != null && filter.rewrites() && mayRewrite) {
      objections.narrow(filter.field(), narrowed);
      return;
    }
    String alone = filter.withNoGlob().without(endings);
    objections.deny(
        "the search would read " + example + ", which is hidden",
        USE_SHELL
            + (alone == null
                ? ""
                : ", or search again with "
                    + filter.field()
                    + " set to exactly "
                    + "`"
                    + alone
                    + "`"));
    objections.log(example, false, true);
  }

  /** Tells whether a glob picks a hidden path or anything in it, less the first so many of them. */
  private boolean picksAny(
      Predicate<String> glob, Path hidden, Path root, String writtenRoot, int skipped) {
    try (Stream<Path> walk = Files.walk(hidden)) {
      Iterator<Path> paths = walk.skip(skipped).iterator();
      for (int seen = 0; paths.hasNext(); seen++) {
        Path path = paths.next();
        Set<String> names = relativeNames(path, root, project);
        names.add(path.toString());
        names.add(writtenRoot + "/" + root.relativize(path));
        if (seen == MAX_NAMES || names.stream().anyMatch(glob)) {
          return true;
        }
      }
      return false;
    } catch (IOException | UncheckedIOException unreadable) {
      return true;
    }
  }

  /**
   * Returns the texts that a glob may be held against. ripgrep cuts its working folder off the
   * start of a path, even in the middle of a name, and that folder may be any from the call's up to
   * {@code top}.
   */
  private Set<String> relativeNames(Path path, Path root, Path top) {
    Set<String> names = new LinkedHashSet<>(List.of(root.relativize(path).toString()));
    for (Path at = spellings.folder(); at != null && at.startsWith(top); at = at.getParent()) {
      if (path.toString().startsWith(at.toString()) && !path.equals(at)) {
        names.add(path.toString().substring(at.toString().length()).replaceFirst("^/", ""));
      }
    }
    return names;
  }
}
