package dev.hostgate.script;

import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.net.Url;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds downloads that are run as code. What a network client prints is an unknown value whose
 * source says that it was fetched, and that source is recognised when the value reaches an
 * interpreter.
 */
final class DownloadTaint {
  private static final String START = "what ";
  private static final String END = " fetches";

  private static final Set<String> CLIENTS =
      Set.of("curl", "wget", "wget2", "http", "https", "xh", "fetch", "nc", "ncat", "socat", "gh");

  private final FindingCollector collector;

  DownloadTaint(FindingCollector collector) {
    this.collector = collector;
  }

  /** Returns the output of a program that fetches, or that filters a download; else null. */
  static @Nullable PartialString output(ShellCall call, boolean usedNetwork) {
    if (usedNetwork
        && (CLIENTS.contains(call.program()) || call.args().stream().anyMatch(Url::isNetworkUrl))) {
      return PartialString.unknown(START + call.program() + END);
    }
    return new DescriptorStreams(call.execution()).content("0")
                instanceof WrittenContent.Literal input
            && isFetched(input.text())
        ? PartialString.unknown(input.text().source())
        : null;
  }

  /**
   * Reports code that comes from a download. A downloaded value that is only an argument in the
   * code does not count.
   */
  void check(ShellCall call, @Nullable PartialString code) {
    if (code == null || !isFetched(code)) {
      return;
    }
    if (code.chars().lines().anyMatch(line -> Hole.indexIn(line.strip()) == 0)) {
      ExecutionPath execution = call.execution();
      collector.add(
          ScriptFinding.Kind.DOWNLOAD_RUN,
          call.program(),
          code.source(),
          execution.frame,
          execution.span);
    }
  }

  /**
   * Reports a script that is piped from a download. One that was saved to a file first may have
   * been verified since.
   */
  void check(ShellCall call, FileRef script) {
    if (DescriptorStreams.descriptorOf(script.path().chars()) != null) {
      check(call, script.read());
    }
  }

  private static boolean isFetched(PartialString text) {
    return !text.isKnown() && text.source().startsWith(START) && text.source().endsWith(END);
  }
}
