package dev.hostgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.finding.Finding;
import dev.hostgate.net.HostNames;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.workspace.MemoryWorkspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A target for the Jazzer fuzzer: no command and no configuration file causes an internal error,
 * and every host is reported in its normal form.
 *
 * <p>An input is a command, and then for each file a line {@code @@ PATH} and the content. A
 * relative path starts at the project. So one target reaches every URL and configuration parser.
 */
public final class AnalysisFuzzTarget {
  private AnalysisFuzzTarget() {}

  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = new String(input, UTF_8).split("\n@@ ", -1);
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 1; i < parts.length; i++) {
      String[] file = parts[i].split("\n", 2);
      String path = file[0].startsWith("/") ? file[0] : "/h/p/" + file[0];
      files.put(path, (file.length > 1 ? file[1] : "").getBytes(UTF_8));
    }
    for (Finding finding :
        CommandAnalyzer.analyse(parts[0], new MemoryWorkspace(files), List.of()).findings()) {
      if (finding instanceof Finding.Unresolved unknown && unknown.why().startsWith("internal")) {
        throw new AssertionError(unknown.why());
      }
      if (finding instanceof Finding.Host found) {
        String host = found.endpoint().host();
        if (!host.equals(HostNames.normalise(host))) {
          throw new AssertionError("not in normal form: " + host);
        }
      }
    }
  }
}
