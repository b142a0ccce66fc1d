package dev.hostgate.agent.tool;

import dev.hostgate.SettingsException;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.nested.NestedProjects;
import dev.hostgate.net.Url;
import dev.hostgate.sandbox.PathPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Decides on one call of a tool, by the rules that the sandbox applies to a command. */
public final class ToolPolicy {
  private final Gatekeeper gate;
  private final ToolCall call;
  private final boolean checkOnly;
  private final Objections objections;
  private final HostChecks hosts;
  private final List<ToolUse> onFiles = new ArrayList<>();

  private ToolPolicy(Gatekeeper gate, ToolCall call, boolean checkOnly) {
    this.gate = gate;
    this.call = call;
    this.checkOnly = checkOnly;
    objections = new Objections(gate.places(), call.name());
    hosts = new HostChecks(gate, objections);
  }

  /**
   * Logs what it objects to, and holds a guarded file's change.
   *
   * @param folder the real path at which the call's relative paths start
   * @param checkOnly whether no argument may be rewritten, and commands have no sandbox either
   */
  public static ToolAnswer decide(Gatekeeper gate, ToolCall call, Path folder, boolean checkOnly)
      throws IOException, SettingsException {
    ToolPolicy policy = new ToolPolicy(gate, call, checkOnly);
    call.uses().stream().distinct().forEach(policy::checkHosts);
    if (!policy.onFiles.isEmpty() && gate.sandbox().enabled().value()) {
      policy.checkFiles(folder);
    }
    return policy.objections.conclude();
  }

  private void checkHosts(ToolUse use) {
    if (use instanceof ToolUse.Fetch fetch) {
      hosts.fetch(fetch.url());
      if (Urls.readings(fetch.url()).stream().anyMatch(Url::isLocal)) {
        onFiles.add(new ToolUse.Read(Urls.tidied(fetch.url())));
      }
    } else if (use instanceof ToolUse.Mention mention) {
      hosts.mention(mention.url());
    } else if (use instanceof ToolUse.Code code) {
      hosts.code(code.text());
    } else if (use instanceof ToolUse.Run run) {
      checkCommand(run);
    } else {
      onFiles.add(use);
    }
  }

  /** Wrapping such a command would hide it from the agent's own rules, which know only its text. */
  private void checkCommand(ToolUse.Run run) {
    if (!gate.sandbox().enabled().value() || objections.denies()) {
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
    PathSpellings spellings = new PathSpellings(folder, gate.places().home());
    PathPolicy policy = new PathPolicy(NestedProjects.addTo(gate, namedPaths(spellings)));
    ReadChecks reads =
        new ReadChecks(policy, spellings, gate.places().project(), !checkOnly, objections);
    WriteChecks writes = null;
    for (ToolUse use : onFiles) {
      if (use instanceof ToolUse.Read read) {
        reads.read(read.path());
      } else if (use instanceof ToolUse.Find find) {
        reads.find(find);
      } else if (use instanceof ToolUse.Search search) {
        reads.search(search);
      } else {
        writes = checkWrite(use, reads, writes);
      }
    }
    if (writes != null) {
      writes.holdHarmful();
    }
  }

  private WriteChecks checkWrite(ToolUse use, ReadChecks reads, @Nullable WriteChecks earlier)
      throws IOException {
    WriteChecks writes = earlier == null ? new WriteChecks(gate, call.agent(), reads) : earlier;
    if (use instanceof ToolUse.Write write) {
      writes.write(write);
    } else if (use instanceof ToolUse.Remove remove) {
      writes.remove(remove.path());
    } else {
      writes.change(((ToolUse.Change) use).path());
    }
    return writes;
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
