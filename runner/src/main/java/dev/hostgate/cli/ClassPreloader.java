package dev.hostgate.cli;

import com.google.common.base.Verify;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.tool.catalog.ToolCatalog;
import java.util.List;
import java.util.Set;

/**
 * Does on a second core what a new JVM's first analysis would otherwise wait for, while the first
 * core reads the settings and parses. Nothing depends on its getting anywhere.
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
      // The first hashCode or equals of any record generates some thirty classes.
      Finding host = new Finding.Host(new Endpoint("", null), "", List.of(), new Span(0, 0));
      Verify.verify(Set.of(host, "", 0).contains(host));
    } catch (RuntimeException | Error e) {
      // The analysis will meet the same fault, and report it.
    }
  }
}
