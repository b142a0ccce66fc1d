package dev.hostgate.agent.tool;

import dev.hostgate.report.Printable;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Collects the objections to one tool call, and gives the strictest answer. */
final class ToolObjections {
  /**
   * A question must show everything that a yes allows, so a call with more objections is denied.
   */
  private static final int MAX_SHOWN = 10;

  private static final int MAX_LOGGED = 50;
  private static final int MAX_NAME_CHARS = 100;

  private final HostgatePaths hostgatePaths;
  private final String tool;
  private final Set<String> denials = new LinkedHashSet<>();
  private final Map<String, String> questions = new LinkedHashMap<>();
  private final Set<LogEntry> entries = new LinkedHashSet<>();
  private ToolAnswer otherwise = new ToolAnswer.Pass();

  ToolObjections(HostgatePaths hostgatePaths, String tool) {
    this.hostgatePaths = hostgatePaths;
    this.tool = StringUtils.abbreviate(tool.replace(' ', '_'), MAX_NAME_CHARS);
  }

  /** Returns the tool's name, as the log and a review show it. */
  String tool() {
    return tool;
  }

  /** Denies the call. The text is a sentence without its full stop. */
  void deny(String fact, String remedy) {
    denials.add(fact + ". " + remedy + ".");
  }

  /** Has the user asked. The user sees the fact, and the model also gets the remedy. */
  void ask(String fact, String remedy) {
    questions.put(fact + ".", fact + ". " + remedy + ".");
  }

  void narrow(String field, String value) {
    otherwise = new ToolAnswer.Narrow(field, value);
  }

  boolean denies() {
    return !denials.isEmpty();
  }

  void log(LogEntry entry) {
    entries.add(entry);
  }

  void log(Path path, boolean write, boolean grantable) {
    log(LogEntry.ofPath(hostgatePaths, tool, path, write, grantable));
  }

  /** Writes the log, and returns the answer. */
  ToolAnswer logAndAnswer() {
    boolean denied = denies() || questions.size() > MAX_SHOWN;
    DecisionLog.append(
        hostgatePaths,
        entries.stream().filter(entry -> !denied || entry.isDenial()).limit(MAX_LOGGED).toList());
    if (!denied && questions.isEmpty()) {
      return otherwise;
    }
    String denial =
        "hostgate stopped this call, and none of it was done: "
            + shown(Stream.concat(denials.stream(), questions.values().stream()));
    return denied
        ? new ToolAnswer.Deny(denial)
        : new ToolAnswer.Ask("hostgate: " + shown(questions.keySet().stream()), denial);
  }

  private static String shown(Stream<String> sentences) {
    return Printable.escape(sentences.limit(MAX_SHOWN).collect(Collectors.joining(" ")));
  }
}
