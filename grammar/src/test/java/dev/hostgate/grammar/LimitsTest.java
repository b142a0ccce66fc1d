package dev.hostgate.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.grammar.tree.Word;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final int LONG = 100_000;

  /** What stands before all levels, what opens and closes one, and what stands after them. */
  record Nest(String before, String open, String close, String after, int outerLevels) {
    Nest(String open, String close) {
      this("", open, close, "", 0);
    }

    String text(int depth) {
      int levels = depth - outerLevels;
      return before + open.repeat(levels) + "a" + close.repeat(levels) + after;
    }
  }

  static Stream<Nest> nests() {
    return Stream.of(
        new Nest("( ", " )"),
        new Nest("(", " )"),
        new Nest("{ ", "; }"),
        new Nest("f() { ", "; }"),
        new Nest("coproc { ", "; }"),
        new Nest("if a; then ", "; fi"),
        new Nest("while ", "; do b; done"),
        new Nest("for a in b; { ", "; }"),
        new Nest("for ((;;)) do ", "; done"),
        new Nest("case a in (b) ", " ;; esac"),
        new Nest("$(", ")"),
        new Nest("! a && b | c=(\"$(", ")\")"),
        new Nest("a <(", ")"),
        new Nest("${a:-", "}"),
        new Nest("\"${a:-", "}\""),
        new Nest("$((", "))"),
        new Nest("$[", "]"),
        new Nest("a <<A \"$(", ")\""),
        new Nest("b @(", "@(", ")", ")", 1),
        new Nest("((", "(", ")", "))", 1),
        new Nest("[[ ", "( ", " )", " ]]", 1),
        new Nest("`", "{ ", "; }", "`", 1),
        new Nest("a <<A\n", "$(", ")", "\nA", 0),
        new Nest("((b) ; $(", "{ ", "; }", ") )", 2));
  }

  @ParameterizedTest
  @MethodSource("nests")
  void nestsToTheLimitAndNoFurther(Nest nest) throws Exception {
    assertThat(onDefaultStack(nest.text(Bash.MAX_NESTING)).error()).isNull();
    for (int depth : new int[] {Bash.MAX_NESTING + 1, LONG}) {
      assertThat(onDefaultStack(nest.text(depth)).error()).matches(SyntaxError::tooDeep);
    }
  }

  @Test
  void tooDeepExpansionsAreMalformed() {
    Word word = Bash.parseExpansions(new Nest("$(", ")").text(LONG));
    assertThat(Nodes.all(word, SyntaxError.class)).singleElement().matches(SyntaxError::tooDeep);
  }

  /** Each of these reads its inside twice, which would never end if the work were not shared. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "$((a); %s )",
        "((a); $(%s) )",
        "a[$(%s)]",
        "declare a[$(%s)]",
        "${a/$(%s)}",
        "$((a); b <<A\n$(%s) )"
      })
  void rereadingDoesNotMultiply(String shape) {
    String text = "a";
    for (int level = 0; level < 60; level++) {
      text = shape.formatted(text);
    }
    assertThat(Nodes.hasDoubt(Bash.parse(text))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {";", "&", "&&", "|", "|&", "\n", " <<A\nA\n", "; then b; elif "})
  @Tag("full")
  void longChainsAreFlat(String joint) throws Exception {
    Script script = onDefaultStack("if " + ("a" + joint).repeat(LONG) + "a; then b; fi");
    assertThat(script.error()).isNull();
    assertThat(Trace.calls(script)).filteredOn(List.of("a")::equals).hasSize(LONG + 1);
  }

  @Test
  void longRunsOfPrefixesAndTestsAreFlat() throws Exception {
    String test = "[[ " + "! ".repeat(LONG) + "a && b || ".repeat(LONG) + "c ]]";
    assertThat(onDefaultStack("! time ".repeat(LONG) + test).error()).isNull();
  }

  @Test
  @Tag("full")
  void fourMebibytesFitASmallHeap() {
    Programs.Result result =
        Programs.run(Benchmark.java(List.of("-Xmx256m", "-XX:+UseSerialGC"), "large"));
    assertThat(result.status()).as(result.output()).isZero();
  }

  private static Script onDefaultStack(String text) throws Exception {
    FutureTask<Script> task = new FutureTask<>(() -> Bash.parse(text));
    new Thread(task).start();
    return task.get();
  }
}
