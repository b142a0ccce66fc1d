package dev.hostgate.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WordSplitterTest {
  private static List<String> split(WordSplitter dialect, String line) {
    return dialect.split(PartialString.of(line)).stream().map(PartialString::chars).toList();
  }

  @Test
  void theDialectsDifferInWhatABackslashEscapes() {
    String line = " a\\b 'c\\\\d' \"e\\\"f\" g\\ h '' ";
    assertThat(split(WordSplitter.POSIX, line)).containsExactly("ab", "c\\\\d", "e\"f", "g h", "");
    assertThat(split(WordSplitter.SIMPLE, line)).containsExactly("a\\b", "c\\d", "e\"f", "g h", "");
  }

  @Test
  void aQuotedHoleStaysOneWordOnlyInThePosixDialect() {
    PartialString line = PartialString.of("'").plus(PartialString.unknown("input")).plus("'");
    assertThat(WordSplitter.POSIX.split(line).get(0).maySplit()).isFalse();
    assertThat(WordSplitter.SIMPLE.split(line).get(0).maySplit()).isTrue();
  }

  @Test
  void anOpenQuoteOrEscapeIsNotWellFormed() {
    assertThat(split(WordSplitter.POSIX, "a 'b c")).containsExactly("a", "b c");
    assertThat(WordSplitter.POSIX.splitWellFormed("a 'b c")).isEmpty();
    assertThat(WordSplitter.POSIX.splitWellFormed("a b\\")).isEmpty();
    assertThat(WordSplitter.POSIX.splitWellFormed("a\u2003b \\\\"))
        .containsExactly("a\u2003b", "\\");
  }

  @Test
  void quotedTextIsReadBackAsOneWord() {
    String text = "it's a \"\\\" $x";
    assertThat(split(WordSplitter.POSIX, ShellQuoting.quote(text))).containsExactly(text);
    assertThat(ShellQuoting.quoteWithoutBackslash("it's")).isEqualTo("'it'\"'\"'s'");
  }
}
