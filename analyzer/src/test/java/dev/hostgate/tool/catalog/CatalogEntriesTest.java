package dev.hostgate.tool.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.finding.Finding;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.workspace.DiskWorkspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tries every entry of the wrappers, the interpreters and the everyday programs. */
class CatalogEntriesTest {
  @TempDir Path folder;

  @Test
  void noArgumentsCauseAnInternalError() {
    List<String> arguments =
        List.of(
            "",
            "''",
            "-",
            "--",
            "--help",
            "-c",
            "-e",
            "-x y z",
            "a b c",
            "$(x)",
            "\"$(x)\" -\"$(x)\"");
    for (String name : names("(wrappers|everyday|filters|catalog|interpreters)\\..*")) {
      for (String args : arguments) {
        String command = "echo in | command " + name + " " + args + " | xargs curl";
        assertThat(analyse(command).toString()).as(command).doesNotContain("internal error");
      }
    }
  }

  @Test
  void aUrlGivenToAnOfflineProgramIsNoFinding() {
    List<String> offline = names("everyday\\.OfflineTool");
    assertThat(offline).hasSizeGreaterThan(250);
    for (String name : offline) {
      assertThat(analyse(name + " https://a.test me@b.test:x")).as(name).isEmpty();
    }
  }

  @Test
  void everyWrapperFindsItsCommand() {
    List<DocumentNode> wrappers = entries("wrappers\\.WrapperModel").toList();
    assertThat(wrappers).isNotEmpty();
    for (DocumentNode entry : wrappers) {
      int operands = Integer.parseInt(entry.get("operands").textOr("0"));
      String subcommand = entry.get("subcommands").texts().stream().findFirst().orElse("");
      for (String name : entry.get("names").texts()) {
        String command =
            "command " + name + " " + subcommand + " 1".repeat(operands) + " curl a.test";
        assertThat(analyse(command)).as(command).hasAtLeastOneElementOfType(Finding.Host.class);
      }
    }
  }

  private List<Finding> analyse(String command) {
    DiskWorkspace workspace = new DiskWorkspace(folder, Map.of("HOME", folder.toString()));
    return CommandAnalyzer.analyse(command, workspace, List.of()).findings();
  }

  private static List<String> names(String models) {
    return entries(models).flatMap(entry -> entry.get("names").texts().stream()).toList();
  }

  private static Stream<DocumentNode> entries(String models) {
    return ToolCatalog.families().stream()
        .flatMap(family -> family.get("programs").items().stream())
        .filter(entry -> entry.get("model").textOr("").matches(models));
  }
}
