package dev.hostgate.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs generated programs in real bash with stand-in tools, and requires every host that the
 * stand-in for curl was given to be reported, or the command to be flagged as unresolved.
 *
 * <p>{@code -Dprograms=20000 -Dseed=7} runs more, or others.
 */
@Tag("full")
class GeneratedProgramsTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 300);
  private static final long SEED = Long.getLong("seed", 1);

  @Test
  void everyRecordedHostIsReportedOrFlagged(@TempDir Path temporary) throws Exception {
    Path root = temporary.toRealPath();
    Path tools = Files.createDirectory(root.resolve("tools"));
    standIn(tools, "curl", "for url; do :; done; echo \"$url\" >> \"$RECORD\"");
    // It depends on the contacts so far, which makes it varied and yet the same on every run.
    standIn(tools, "coin", "echo >> \"$RECORD\"; [ $(($(wc -c < \"$RECORD\") % 3)) != 0 ]");
    standIn(tools, "pick", "echo picked");
    int named = 0;
    List<String> misses = new ArrayList<>();
    for (int i = 0; i < PROGRAMS; i++) {
      String program = new ProgramGenerator(SEED * 1_000_000 + i).program();
      Path folder = Files.createDirectories(root.resolve("project" + i));
      Files.writeString(folder.resolve("one"), "old\n");
      Files.writeString(folder.resolve("two"), "");
      Path record = Files.createFile(root.resolve("record" + i));
      Map<String, String> environment =
          Map.of("PATH", tools + ":" + System.getenv("PATH"), "RECORD", record.toString());

      Analysis analysis =
          CommandAnalyzer.analyse(program, new DiskWorkspace(folder, environment), List.of());
      RealBash.run(program, folder, environment);

      assertThat(analysis.syntaxError()).as(program).isNull();
      assertThat(analysis.findings())
          .as(program)
          .filteredOn(finding -> finding.toString().contains("internal error"))
          .isEmpty();
      List<String> unreported = unreported(Files.readAllLines(record), analysis);
      if (analysis.findings().stream().noneMatch(Finding.Unresolved.class::isInstance)) {
        named++;
        if (!unreported.isEmpty()) {
          misses.add(unreported + " in:\n" + program + "\n");
        }
      }
    }
    misses.sort((first, second) -> first.length() - second.length());
    assertThat(misses.stream().limit(3)).as("%d misses", misses.size()).isEmpty();
    // Flagging everything would pass, too.
    assertThat(named).isGreaterThan(PROGRAMS * 2 / 3);
  }

  private static List<String> unreported(List<String> urls, Analysis analysis) {
    List<String> hosts = new ArrayList<>();
    for (String url : urls) {
      String host = url.replaceAll("^http://|/$", "").toLowerCase(Locale.ROOT);
      if (host.matches("[\\w-]+(\\.[\\w-]+)+")) {
        hosts.add(host);
      }
    }
    for (Finding finding : analysis.findings()) {
      if (finding instanceof Finding.Host reported) {
        hosts.removeIf(reported.endpoint().host()::equals);
      }
    }
    return hosts;
  }

  private static void standIn(Path tools, String name, String code) throws IOException {
    Path tool = Files.writeString(tools.resolve(name), "#!/bin/sh\n" + code + "\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
  }
}
