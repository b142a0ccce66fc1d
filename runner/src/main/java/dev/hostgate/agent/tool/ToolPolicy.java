package dev.hostgate.agent.tool;

import dev.hostgate.SettingsException;
import dev.hostgate.net.Url;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.project.NestedProjects;
import dev.hostgate.sandbox.policy.PathPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Decides on one call of a tool, by the rules that the sandbox applies to a command. */
public final class ToolPolicy {
  private final PolicyContext policyContext;
  private final AgentToolCall call;
  private final boolean checkOnly;
  private final ToolObjections objections;
  private final HostChecks hosts;
  private final List<ToolUse> onFiles = new ArrayList<>();

  private ToolPolicy(PolicyContext policyContext, AgentToolCall call, boolean checkOnly) {
    this.policyContext = policyContext;
    this.call = call;
    this.checkOnly = checkOnly;
    objections = new ToolObjections(policyContext.hostgatePaths(), call.name());
    hosts = new HostChecks(policyContext, objections);
  }

  /**
   * Decides on the call. It logs each objection, and holds a change to a guarded file for review.
   *
   * @param folder the real path at which the call's relative paths start
   * @param checkOnly whether the hook only checks, so that it rewrites no argument and commands
   *     have no sandbox
   */
  public static ToolAnswer decide(
      PolicyContext policyContext, AgentToolCall call, Path folder, boolean checkOnly)
      throws IOException, SettingsException {
    ToolPolicy policy = new ToolPolicy(policyContext, call, checkOnly);
    call.uses().stream().distinct().forEach(policy::checkHosts);
    if (!policy.onFiles.isEmpty() && policyContext.sandbox().enabled().value()) {
      policy.checkFiles(folder);
    }
    return policy.objections.logAndAnswer();
  }

  private void checkHosts(ToolUse use) {
    if (use instanceof ToolUse.Fetch fetch) {
      hosts.checkFetch(fetch.url());
      addIfFile(fetch.url());
    } else if (use instanceof ToolUse.Mention mention) {
      hosts.checkMentionedUrl(mention.url());
      addIfFile(mention.url());
    } else if (use instanceof ToolUse.Code code) {
      hosts.checkCode(code.text());
    } else if (use instanceof ToolUse.Run run) {
      checkCommand(run);
    } else {
      onFiles.add(use);
    }
  }

  private void addIfFile(String url) {
    if (ToolUrls.readings(url).stream().anyMatch(Url::isLocal)) {
      onFiles.add(new ToolUse.Read(ToolUrls.normalised(url)));
    }
  }

  /**
   * Checks a command that another tool runs. It is not rewritten, since that would hide it from the
   * agent's own rules.
   */
  private void checkCommand(ToolUse.Run run) {
    if (!policyContext.sandbox().enabled().value() || objections.denies()) {
      return;
    }
    String fact = objections.tool() + " runs a command that hostgate can neither read nor sandbox";
    String remedy = "Run it with the usual shell tool";
    if (run.certain() && !checkOnly) {
      objections.deny(fact, remedy);
    } else {
      objections.ask(fact, remedy);
    }
    hosts.logUnheldCommand();
  }

  private void checkFiles(Path folder) throws IOException, SettingsException {
    if (!call.isGuessed()
        && onFiles.stream()
            .flatMap(use -> use.paths().stream())
            .anyMatch(PathSpellings::isUnclear)) {
      objections.deny(
          "a path has a backslash or a control character, or blanks or quotes around it",
          "Write it plainly, or use the shell tool");
      return;
    }
    PathSpellings spellings = new PathSpellings(folder, policyContext.hostgatePaths().home());
    List<ToolUse> writing = onFiles.stream().filter(ToolUse::writes).toList();
    PathPolicy policy =
        new PathPolicy(
            NestedProjects.addTo(policyContext, namedPaths(spellings)), !writing.isEmpty());
    ReadChecks reads =
        new ReadChecks(
            policy, spellings, policyContext.hostgatePaths().project(), !checkOnly, objections);
    for (ToolUse use : onFiles) {
      if (use instanceof ToolUse.Read read) {
        reads.read(read.path());
      } else if (use instanceof ToolUse.Find find) {
        reads.find(find);
      } else if (use instanceof ToolUse.Search search) {
        reads.search(GrepFallback.apply(search, policyContext.workspace(), objections));
      }
    }
    if (!writing.isEmpty()) {
      new WriteChecks(policyContext, call.agent(), reads).check(writing);
    }
  }

  /** Returns the paths as a command would name them, so that the projects on the way are found. */
  private String namedPaths(PathSpellings spellings) {
    StringJoiner words = new StringJoiner("' '", "'", "'");
    for (ToolUse use : onFiles) {
      use.paths().forEach(path -> spellings.of(path).forEach(one -> words.add(one.toString())));
    }
    return words.toString();
  }
}
