package dev.hostgate.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.SyntaxError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Parses real scripts: all that are installed on this machine. */
@Tag("full")
class MachineScriptsTest {
  /** shfmt takes the inside of an extglob for text, although bash runs the commands in it. */
  private static final Pattern SUBSTITUTION_IN_EXTGLOB =
      Pattern.compile("[@?*+!]\\([^()\n]*\\$\\(");

  private static List<Path> scripts() throws IOException {
    List<Path> scripts = MachineScripts.find();
    Programs.requireThat(scripts.size() >= 50, "this machine has too few shell scripts");
    return scripts;
  }

  @Test
  void acceptsEveryScriptThatBashAccepts() throws IOException {
    Programs.require("bash");
    List<String> rejected = new ArrayList<>();
    for (Path script : scripts()) {
      SyntaxError error = Invariants.parse(MachineScripts.read(script)).error();
      if (error != null && Programs.bashAccepts(script)) {
        rejected.add(script + ": " + error);
      }
    }
    assertThat(rejected).isEmpty();
  }

  @Test
  void findsTheSameCommandsAsShfmt() throws IOException {
    Programs.require("shfmt");
    List<Path> scripts = scripts();
    List<String> verdicts = scripts.parallelStream().map(MachineScriptsTest::compare).toList();
    assertThat(verdicts).filteredOn(verdict -> verdict.startsWith("/")).isEmpty();
    assertThat(Collections.frequency(verdicts, "same")).isGreaterThan(scripts.size() * 9 / 10);
  }

  private static String compare(Path script) {
    ProcessBuilder shfmt = new ProcessBuilder("shfmt", "-ln", "bash", "--to-json");
    Programs.Result theirs = Programs.run(shfmt.redirectInput(script.toFile()));
    String text = MachineScripts.read(script);
    Script ours = Bash.parse(text);
    if (theirs.status() != 0 || ours.error() != null) {
      return "not parsed";
    }
    if (SUBSTITUTION_IN_EXTGLOB.matcher(text).find()) {
      return "not comparable";
    }
    List<String> invented = Census.of(text, ours);
    List<String> lost = Census.ofShfmt(theirs.output());
    if (invented.equals(lost)) {
      return "same";
    }
    lost.removeIf(invented::remove);
    return script + " lost " + lost + ", invented " + invented;
  }
}
