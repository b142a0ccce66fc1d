package dev.hostgate.agent.hook;

import dev.hostgate.agent.Installation;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks in an analysis for calls of hostgate itself that could widen the agent's access. Only calls
 * that are known to be harmless pass, so a new subcommand is denied until it is listed here.
 */
final class SelfCalls implements Consumer<List<PartialString>> {
  private static final String NAME = "hostgate";

  private static final List<List<String>> HARMLESS =
      List.of(
          List.of("check"),
          List.of("lint"),
          List.of("status"),
          List.of("doctor"),
          List.of("hook"),
          List.of("jobs"),
          List.of("help"),
          List.of("--version"),
          List.of("-V"),
          List.of("server", "status"),
          List.of("net", "request"),
          List.of("net", "status"),
          List.of("net", "log"),
          List.of("net", "suggest"),
          List.of("net", "deny"),
          List.of("net", "restrict"),
          List.of("trust", "--show"),
          List.of("sandbox", "status"),
          List.of("sandbox", "on"),
          List.of("sandbox", "network", "off"));

  private static final Set<String> ONLY_SHOWING = Set.of("sandbox", "net", "server", "auth");
  private static final Set<String> FORMATS = Set.of("--json", "--short");
  private static final Set<String> RUN_FLAGS = Set.of("--json", "--no-ask", "--help", "-h");

  /** The variables that widen a single {@code run} as the denied subcommands widen a session. */
  private static final Pattern SWITCH =
      Pattern.compile(
          "\\b(HOSTGATE_(?:SANDBOX(?!=1\\b)|(?:NET|ALLOW_UNSANDBOXED)(?!=0\\b)|PROJECT|SESSION))=");

  private @Nullable String widening;
  private boolean runs;

  /** Returns the first such call, as far as it is safe to show, or null if there is none. */
  @Nullable String widening() {
    return widening;
  }

  @Override
  public void accept(List<PartialString> argv) {
    PartialString program = argv.get(0);
    List<PartialString> args = argv.subList(1, argv.size());
    if (!program.is(NAME) && !program.endsWith("/" + NAME)) {
      return;
    }
    runs |= !args.isEmpty() && args.get(0).is("run");
    if (widening == null && !isHarmless(args)) {
      StringBuilder shown = new StringBuilder(NAME);
      for (PartialString arg : args.subList(0, Math.min(2, args.size()))) {
        if (!arg.isKnown() || !arg.chars().matches("[a-z-]{1,20}")) {
          break;
        }
        shown.append(' ').append(arg.chars());
      }
      widening = shown.toString();
    }
  }

  /**
   * Counts a {@code run} as widening if the analysed command also sets one of hostgate's switches.
   * Naming the project that is in force, as a copy of a rewritten command does, changes nothing.
   */
  void noteSwitches(String command, String project) {
    if (widening == null && runs) {
      Matcher set =
          SWITCH.matcher(
              command.replace(Installation.quote(CommandRewrite.PROJECT + "=" + project), ""));
      widening = set.find() ? set.group(1) + "=... " + NAME + " run" : null;
    }
  }

  /**
   * Treats hostgate's name as such a call if it occurs in text that the analysis could not read.
   */
  Analysis noteUnread(Analysis analysis) {
    for (Finding finding : analysis.findings()) {
      if (widening == null
          && finding instanceof Finding.Unread unread
          && namesWidening(unread.text())) {
        widening = NAME;
      }
    }
    return analysis;
  }

  private static boolean namesWidening(String text) {
    return text.matches(
        "(?s).*\\bhostgate['\"]?\\s+(net|path|sandbox|trust|install|uninstall)\\b.*");
  }

  private static boolean isHarmless(List<PartialString> args) {
    if (!args.isEmpty() && args.get(0).is("run")) {
      return isPlainRun(args.subList(1, args.size()));
    }
    for (List<String> start : HARMLESS) {
      if (startsWith(args, start)) {
        return true;
      }
    }
    return onlyShows(args);
  }

  /**
   * Tells whether this is a plain {@code run}, whose command the analysis follows. A second operand
   * could only be a disguised option.
   */
  private static boolean isPlainRun(List<PartialString> args) {
    int operands = 0;
    for (int at = 0; at < args.size(); at++) {
      PartialString arg = args.get(at);
      if (arg.is("--")) {
        return operands == 0;
      } else if (arg.maySplit()) {
        return false;
      } else if (arg.is("--cwd") || arg.is("--deny")) {
        if (++at < args.size() && args.get(at).maySplit()) {
          return false;
        }
      } else if (!arg.startsWith("--")) {
        operands++;
      } else if (!RUN_FLAGS.contains(arg.chars())
          && !arg.startsWith("--cwd=")
          && !arg.startsWith("--deny=")) {
        return false;
      }
    }
    return operands < 2 || args.stream().allMatch(PartialString::isKnown);
  }

  /**
   * Tells whether the call only prints: a group without an action shows its status, and help does
   * nothing.
   */
  private static boolean onlyShows(List<PartialString> args) {
    int words = 0;
    while (words < args.size() && args.get(words).isKnown() && !args.get(words).startsWith("-")) {
      words++;
    }
    if (words < args.size() && (args.get(words).is("--help") || args.get(words).is("-h"))) {
      return true;
    }
    for (PartialString option : args.subList(words, args.size())) {
      if (!FORMATS.contains(option.chars())) {
        return false;
      }
    }
    return words == 0 || (words == 1 && ONLY_SHOWING.contains(args.get(0).chars()));
  }

  private static boolean startsWith(List<PartialString> args, List<String> start) {
    for (int at = 0; at < start.size(); at++) {
      if (at == args.size() || !args.get(at).is(start.get(at))) {
        return false;
      }
    }
    return true;
  }
}
