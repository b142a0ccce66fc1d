package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DotenvChangeTest {
  private static List<String> held(String before, String after) {
    return DotenvChange.heldNames(before.getBytes(UTF_8), after.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BASH_ENV=a",
        "  export\tBASH_ENV = 'a'",
        "export\nBASH_ENV\n=a",
        "BASH_ENV: a",
        "\uFEFFBASH_ENV=a",
        "export\u00A0BASH_ENV=a",
        "# a comment\rBASH_ENV=a",
        "# a comment\u2028BASH_ENV=a",
        "A=\"open\nBASH_ENV=a"
      })
  void anySpellingOfAVariableIsFound(String text) {
    assertThat(held("", text)).containsExactly("BASH_ENV");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ENV=test\nDATA_PATH=/a\nGEMINI_API_KEY=a\nGIT_SHA=1",
        "# BASH_ENV=a\nNOTE=PATH=a",
        "KEY=\"-----BEGIN\nMIIB\n-----END\"",
        "NODE_OPTIONS=\"--max-old-space-size=4096 --no-warnings\" # more memory\r\nBROWSER=none"
      })
  void aProjectsOwnVariablesAreHarmless(String text) {
    assertThat(held("", text)).isEmpty();
  }

  @Test
  void aHarmlessValueCannotCarryAnother() {
    assertThat(held("", "NODE_OPTIONS=--no-warnings --require ./a\nBROWSER=./none"))
        .containsExactly("NODE_OPTIONS", "BROWSER");
  }

  @Test
  void whatTheUserHasSetMayStayOrGo() {
    assertThat(held("A=1\nPATH=/a\nLD_PRELOAD=b", "PATH=/a\nA='2'\nB=")).isEmpty();
    assertThat(held("PATH=/a", "PATH=/b")).containsExactly("PATH");
  }

  @Test
  void aLineThatDidNotCountCannotComeTo() {
    assertThat(held("A=\"\nPATH=/a\n\"", "PATH=/a")).containsExactly("PATH");
    assertThat(held("A:\nPATH=/a", "PATH=/a")).containsExactly("PATH");
    assertThat(held("PATH=/a\nPATH=/b", "PATH=/a")).containsExactly("PATH");
  }
}
