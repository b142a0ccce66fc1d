package dev.hostgate.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlRedactionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from https://me:pw@a.test:8443/p?q=1#f, then | from https://a.test:8443, then
          (https://a.test/p)                           | (https://a.test)
          url.https://tok@a.test/.insteadOf            | url.https://a.test
          https://me:p@w@[::1]:80/p                    | https://[::1]:80
          https://me:p/w@a.test/p                      | https://…
          https://a.test/@scope/p                      | https://a.test
          https://a.test?token=1                       | https://a.test
          "git@a.test:org/repo.git"                    | "a.test"
          me:pw@a.test:3128                            | a.test:3128
          a.test/p?token=1                             | a.test
          """)
  void cutsAUrlDownToItsHost(String text, String clean) {
    assertThat(UrlRedaction.clean(text)).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "remote origin in .git/config:7",
        "@acme:registry in ~/.npmrc",
        "node_modules/@acme/cli/package.json:3",
        "the value of $? or ${a[@]:1}",
        "ends in ://"
      })
  void leavesOtherTextAlone(String text) {
    assertThat(UrlRedaction.clean(text)).isEqualTo(text);
  }

  @Test
  void boundsTheLengthAndShowsHoles() {
    assertThat(UrlRedaction.clean("x".repeat(10_000))).hasSize(501).endsWith("…");
    assertThat(UrlRedaction.clean("a\uFDD0b")).isEqualTo("a…b");
  }
}
