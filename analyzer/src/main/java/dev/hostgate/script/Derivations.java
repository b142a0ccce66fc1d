package dev.hostgate.script;

import com.google.common.collect.Lists;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.tool.support.UnknownProgram;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes how a host was derived, from the steps that the interpreter and the models give. */
final class Derivations {
  /** A step that names a line has the form {@code file:line} or {@code what in file:line}. */
  private static final Pattern FILE_AND_LINE = Pattern.compile("(?:.*? in )?(.+):([1-9]\\d{0,8})");

  private Derivations() {}

  /** Joins the steps that lead to {@code frame} with those that a model gives in {@code via}. */
  static ScriptFinding.Derivation of(CallFrame frame, List<String> via) {
    Set<String> seen = new LinkedHashSet<>();
    for (CallFrame.CallSite site = frame.callSite();
        site != null;
        site = site.caller().callSite()) {
      if (site.step() != null) {
        seen.add(site.step());
      }
    }
    List<String> steps = new ArrayList<>(Lists.reverse(List.copyOf(seen)));
    via.stream().filter(seen::add).forEach(steps::add);
    List<ScriptFinding.Line> lines = new ArrayList<>();
    for (String step : steps) {
      Matcher line = FILE_AND_LINE.matcher(step);
      if (line.matches()) {
        lines.add(new ScriptFinding.Line(line.group(1), Integer.parseInt(line.group(2))));
      }
    }
    return new ScriptFinding.Derivation(steps, lines, UnknownProgram.isGuess(steps));
  }
}
