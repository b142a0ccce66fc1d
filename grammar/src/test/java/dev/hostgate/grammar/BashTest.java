package dev.hostgate.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.grammar.tree.WordPart;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BashTest {
  @TestFactory
  Stream<DynamicTest> buildsTheTree() {
    return Example.tests(
        "trees.txt",
        example -> {
          Script script = Invariants.parse(example.script());
          assertThat(script.error()).as(example.title()).isNull();
          assertThat(script.lines().stream().map(Outline::of).collect(Collectors.joining("\n")))
              .as(example.title())
              .isEqualTo(example.expected());
        });
  }

  @TestFactory
  Stream<DynamicTest> explainsTheError() {
    return Example.tests(
        "errors.txt",
        example -> {
          SyntaxError error = Invariants.parse(example.script()).error();
          assertThat(error).as(example.title()).isNotNull();
          LineIndex lines = new LineIndex(example.script());
          int at = error.offset();
          assertThat(lines.line(at) + ":" + lines.column(at) + " " + error.message())
              .as(example.title())
              .isEqualTo(example.expected());
          assertThat(error.tooDeep()).isFalse();
        });
  }

  @TestFactory
  Stream<DynamicTest> anyNodeLimitGivesTheFirstLinesWhole() {
    return Example.tests(
        "trees.txt",
        example -> {
          Script whole = Bash.parse(example.script());
          Script part;
          int nodes = 0;
          do {
            part = Bash.parse(example.script(), nodes++);
            assertThat(part.error()).isNull();
            assertThat(part.lines()).isEqualTo(whole.lines().subList(0, part.lines().size()));
          } while (part.parsedEnd() < example.script().length());
          assertThat(part).isEqualTo(whole);
        });
  }

  @Test
  void parsedEndFollowsTheLastCompleteLineAndItsHeredoc() {
    String complete = "a <<A\nbody\nA\n";
    Script script = Bash.parse(complete + "b; )");
    assertThat(script.lines()).hasSize(1);
    assertThat(script.parsedEnd()).isEqualTo(complete.length());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a `b \\`needle\\``",
        "a \"`b \\\"x\\\" \\$(needle)`\"",
        "a <<-A\n\t\tx\\\ny\n\t$(b `needle`)\n\tA",
        "a <<-A\n\t$(b <<B\n\t$(needle)\n\tB\n\t)",
        "a\0\0 $(needle)",
        "é😀 \\\n $(( $(needle) ))"
      })
  void spansPointIntoTheGivenText(String text) {
    int at = text.indexOf("needle");
    assertThat(Nodes.all(Invariants.parse(text), WordPart.Literal.class))
        .contains(new WordPart.Literal("needle", new Span(at, at + "needle".length())));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r", "\ud800", "\udc00", "\ufdd0", "\ufdef", "\uffff", "\001", "\u00a0"})
  void oddCharactersAreOrdinary(String odd) {
    Script script = Invariants.parse("a%1$sb '%1$s' \"%1$s\" $'%1$s' %1$s".formatted(odd));
    assertThat(Trace.calls(script)).containsExactly(List.of("a" + odd + "b", odd, odd, odd, odd));
  }

  @Test
  void nulIsDroppedAsBashDropsItFromAScript() {
    assertThat(Trace.calls(Invariants.parse("\0cu\0rl a\0"))).containsExactly(List.of("curl", "a"));
  }

  @Test
  void nulBetweenAnyTwoCharactersChangesNoCommand() {
    for (String script : Mutations.seeds()) {
      assertThat(Trace.calls(Invariants.parse(String.join("\0", script.split("")))))
          .isEqualTo(Trace.calls(Bash.parse(script)));
    }
  }

  @Test
  void emptyTextHasNoLines() {
    assertThat(Bash.parse("")).isEqualTo(new Script(List.of(), 0, null));
    assertThat(Bash.parse(" # a\n\n").lines()).isEmpty();
  }

  @Test
  void expansionsAreReadLikeAHeredoc() {
    assertThat(Outline.of(Bash.parseExpansions("'$a' \"$(b)\" \\$ \\\" <(c)")))
        .isEqualTo("\"'·Var(a)·'␣\"·CommandSubstitution(⟨b⟩)·\"␣·'$'·␣\\\"␣<(c)\"");
    assertThat(Outline.of(Bash.parseExpansions(""))).isEqualTo("\"\"");
    assertThat(Outline.of(Bash.parseExpansions("`a` $(b")))
        .isEqualTo("\"CommandSubstitution(⟨a⟩)·␣·Malformed([] missing `)` to close `$(`)\"");
  }

  @Test
  void everyPrefixOfEveryExampleGivesAWellFormedTree() {
    for (String script : Mutations.seeds()) {
      for (int end = 0; end < script.length(); end++) {
        JazzerTarget.check(script.substring(0, end));
      }
    }
  }

  @Test
  void mutatedExamplesGiveWellFormedTrees() {
    Mutations mutations = new Mutations(1);
    for (int run = 0; run < 10_000; run++) {
      JazzerTarget.check(mutations.next());
    }
  }

  @Test
  void threadsDoNotDisturbEachOther() {
    List<String> scripts = Mutations.seeds();
    List<Script> parallel = scripts.parallelStream().map(Bash::parse).toList();
    assertThat(parallel).isEqualTo(scripts.stream().map(Bash::parse).toList());
  }
}
