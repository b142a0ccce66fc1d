package dev.hostgate.shell.interpreter;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.script.UnknownInputs;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the text that a program takes for a host into a finding. */
final class ContactFindings {
  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')).or(CharMatcher.anyOf("._-"));

  private ContactFindings() {}

  static void report(
      ExecutionPath execution,
      String program,
      PartialString host,
      @Nullable Integer port,
      List<String> via) {
    execution.context.budget.steps(1);
    if (host.isKnown() && HostNames.hasEmptyLabel(host.chars())) {
      if (execution.context.survey != null && host.isEmpty()) {
        execution.reportUnresolved(program, "the host is " + UnknownInputs.EMPTY, null);
      }
      return;
    }
    if (execution.context.survey != null && host.startsWith("-")) {
      // No host's name starts so. It is an option's value that the script never passes like this.
      return;
    }
    String name = host.isKnown() ? HostNames.normalise(host.chars()) : null;
    if (name != null) {
      List<String> steps = new ArrayList<>(via);
      steps.addAll(host.origins());
      execution.reportHost(new Endpoint(name, port), program, steps);
      return;
    }
    String lower = CharMatcher.is('.').trimTrailingFrom(Ascii.toLowerCase(host.knownSuffix()));
    String ending = lower.substring(NAME.negate().lastIndexIn(lower) + 1);
    execution.reportUnresolved(
        program,
        host.isKnown() ? "the host is not a valid name or address" : host.explain("the host"),
        ending.isEmpty() ? null : new Endpoint(ending, port));
  }
}
