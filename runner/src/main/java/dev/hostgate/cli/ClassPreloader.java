package dev.hostgate.cli;

import com.google.common.base.Verify;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.tool.catalog.ToolCatalog;
import java.util.List;
import java.util.Set;

/**
 * Loads the classes that the first analysis needs on a second core, while a new JVM reads the
 * settings and parses. Nothing depends on it finishing.
 */
final class ClassPreloader extends Thread {
  ClassPreloader() {
    super("hostgate-preload");
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      ToolCatalog.find("git");
      ToolCatalog.families();
      // The first hashCode or equals of any record generates some thirty classes.
      Finding host = new Finding.Host(new Endpoint("", null), "", List.of(), new Span(0, 0));
      Verify.verify(Set.of(host, "", 0).contains(host));
    } catch (RuntimeException | Error e) {
      // The analysis will hit the same error, and report it.
    }
  }
}
