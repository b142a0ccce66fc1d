package dev.hostgate.shell.execution;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the text that a program takes for a host into a finding. */
public final class ContactFindings {
  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')).or(CharMatcher.anyOf("._-"));

  private ContactFindings() {}

  public static void report(
      ExecutionPath execution,
      String program,
      PartialString host,
      @Nullable Integer port,
      List<String> via) {
    execution.context.budget.steps(1);
    if (!execution.context.handlers.findings().acceptHost(execution, program, host)
        || (host.isKnown() && HostNames.hasEmptyLabel(host.chars()))) {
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
