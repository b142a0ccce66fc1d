package dev.hostgate.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.workspace.DiskWorkspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that would never end, or never fit, if they were followed literally. */
class BadInputTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws Exception {
    Files.writeString(folder.resolve("self.sh"), ". ./self.sh; . ./self.sh\n");
    Files.writeString(folder.resolve("again.sh"), "#!/bin/sh\n./again.sh & ./again.sh\n");
    Files.write(folder.resolve("huge"), new byte[9 << 20]);
    RealBash.run("mkfifo fifo", folder, Map.of("PATH", System.getenv("PATH")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f() { f; }; f",
        ":(){ :|:& };:",
        "f() { g x$1; g y$1; }; g() { f $1; f z$1; }; f",
        "source self.sh",
        "./again.sh",
        "x='eval \"$x\"; eval \"$x\"'; eval \"$x\"",
        "f() { eval \"f $(($1+1))\"; }; f 0",
        "a='b[a]+a'; echo $((a))",
        "a='x[$((a))]'; echo $((a))",
        "curl h{1..99999999}.test",
        "curl h{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}.test",
        "for a in {1..999}; do for b in {1..999}; do for c in {1..999}; do curl h$a-$b-$c.test;"
            + " done; done; done",
        "x=a; while :; do x=$x$x; done & x=b; for i in {1..99}; do x=$x$x; done; curl $x",
        "a=(x); for i in {1..99}; do a=(\"${a[@]}\" \"${a[@]}\"); done; curl \"${a[@]}\"",
        "echo a > f; for i in {1..99}; do cat f f > g; cat g g > f; done; curl -K f",
        "i=0; while :; do i=$((i+1)); curl h$i.test; done",
        "curl -K fifo",
        "curl -K /dev/zero",
        "curl -K huge",
        "curl -K /proc/self/environ",
        "xargs curl < fifo"
      })
  void endsAsUnresolved(String command) {
    assertThat(reasons(analyse(command))).isNotEmpty().noneMatch(why -> why.contains("internal"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for i in {1..99999999}; do curl \"https://a.test/$i\"; done",
        "curl https://a.test/{1..99999999}",
        "for a in {1..999}; do for b in {1..999}; do curl https://a.test/$a/$b; done; done",
        "while :; do i=$((i+1)); u=https://a.test/$i; curl $u; done",
        "f() { [ $1 -gt 0 ] && f $(($1-1)); curl https://a.test; }; f 9",
        "[[ aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa == *(*(a)*(a))b ]] || curl https://a.test"
      })
  void staysExactWhereOnlyThePathGrows(String command) {
    assertThat(analyse(command).findings())
        .singleElement()
        .isInstanceOfSatisfying(
            Finding.Host.class, host -> assertThat(host.endpoint()).hasToString("a.test:443"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$(@)",
        "( @ )",
        "{ @; }",
        "if a; then @; fi",
        "while a; do @; done",
        "echo \"$(@ | b)\""
      })
  void followsACommandAtTheNestingLimit(String shape) {
    String command = "curl a.test";
    while (Bash.parse(shape.replace("@", command)).error() == null) {
      command = shape.replace("@", command);
    }
    Analysis analysis = analyse(command);
    assertThat(reasons(analysis)).isEmpty();
    assertThat(analysis.findings()).anyMatch(Finding.Host.class::isInstance);
  }

  @Test
  void keepsWhatItDidNotReachForTheDenyList() {
    String command = "x=1;".repeat(AnalysisBudget.STEPS + 1) + "curl late.test";
    Analysis analysis = analyse(command);
    assertThat(reasons(analysis)).singleElement().asString().contains("budget");
    assertThat(analysis.findings())
        .anyMatch(
            each -> each instanceof Finding.Unread unread && unread.text().endsWith("late.test"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"@", "eval '@'", "echo $(@)", "cat <<A\n$(@)\nA", "echo `@`"})
  void aTreeTooLargeForMemorySpendsTheBudget(String shape) {
    Analysis analysis =
        analyse(
            "curl early.test\n"
                + shape.replace("@", "a ".repeat(AnalysisBudget.NODES) + "; curl late.test"));
    assertThat(analysis.syntaxError()).isNull();
    assertThat(reasons(analysis)).singleElement().asString().contains("budget");
    assertThat(analysis.findings())
        .anyMatch(
            each ->
                each instanceof Finding.Host host && host.endpoint().host().equals("early.test"))
        .anyMatch(
            each -> each instanceof Finding.Unread unread && unread.text().contains("late.test"));
  }

  private Analysis analyse(String command) {
    return CommandAnalyzer.analyse(command, new DiskWorkspace(folder, Map.of()), List.of());
  }

  private static List<String> reasons(Analysis analysis) {
    return analysis.findings().stream()
        .filter(Finding.Unresolved.class::isInstance)
        .map(finding -> ((Finding.Unresolved) finding).why())
        .toList();
  }
}
