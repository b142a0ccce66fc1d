package dev.hostgate.shell;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the text that a program takes for a host into a finding. */
final class Contacts {
  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')).or(CharMatcher.anyOf("._-"));

  private Contacts() {}

  static void report(
      World world, String program, Text host, @Nullable Integer port, List<String> via) {
    world.run.budget.steps(1);
    if (host.isKnown() && HostNames.hasEmptyLabel(host.chars())) {
      if (world.run.survey != null && host.isEmpty()) {
        world.reportUnresolved(program, "the host is " + Outside.EMPTY, null);
      }
      return;
    }
    if (world.run.survey != null && host.startsWith("-")) {
      // No host's name starts so. It is an option's value that the script never passes like this.
      return;
    }
    String name = host.isKnown() ? HostNames.normalise(host.chars()) : null;
    if (name != null) {
      List<String> steps = new ArrayList<>(via);
      steps.addAll(host.origins());
      world.reportHost(new Endpoint(name, port), program, steps);
      return;
    }
    String lower = CharMatcher.is('.').trimTrailingFrom(Ascii.toLowerCase(host.knownSuffix()));
    String ending = lower.substring(NAME.negate().lastIndexIn(lower) + 1);
    world.reportUnresolved(
        program,
        host.isKnown() ? "the host is not a valid name or address" : host.explain("the host"),
        ending.isEmpty() ? null : new Endpoint(ending, port));
  }
}
