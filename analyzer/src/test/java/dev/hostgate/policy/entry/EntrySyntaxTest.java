package dev.hostgate.policy.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.registry.Presets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EntrySyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' A.Test. '             | a.test
          '\u00a0a.test\u200b'    | a.test
          a.test:0443             | a.test:443
          *.A.test.:80            | *.a.test:80
          bücher.test             | xn--bcher-kva.test
          *.bücher.test           | *.xn--bcher-kva.test
          %61.test                | a.test
          my_api.test             | my_api.test
          db                      | db
          0x7f.1                  | 127.0.0.1
          2130706433:80           | 127.0.0.1:80
          0177.0.0.01             | 127.0.0.1
          ::ffff:127.0.0.1        | 127.0.0.1
          0:0:0:0:0:0:0:1         | ::1
          [::1]                   | ::1
          [2001:DB8::1]:22        | [2001:db8::1]:22
          2001:db8::1:22          | 2001:db8::1:22
          10.1.2.3/8              | 10.0.0.0/8
          10.0/16                 | 10.0.0.0/16
          10.0.0.0/8:443          | 10.0.0.0/8:443
          10.0.0.1/32             | 10.0.0.1
          ::ffff:10.0.0.0/104     | 10.0.0.0/8
          fd00::1/8               | fd00::/8
          fd00::/8:443            | [fd00::/8]:443
          [fd00::]/8:443          | [fd00::/8]:443
          [fd00::/8]:443          | [fd00::/8]:443
          *                       | *
          *.localhost             | *.localhost
          *.example.co.uk         | *.example.co.uk
          *.github.io             | *.github.io
          """)
  void everySpellingHasOneForm(String written, String normal) throws Exception {
    assertThat(EntrySyntax.parseAllowed(written, "")).hasToString(normal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                            | is empty
          https://a.test/x              | write "a.test"
          https://*.a.test:8443/        | write "*.a.test:8443"
          a.test/path                   | write "a.test"
          git@a.test:org/repo.git       | write "a.test"
          .a.test                       | write "*.a.test"
          *a.test                       | write "*.a.test"
          **.a.test                     | write "*.a.test"
          api.*.a.test                  | write "*.a.test"
          a.*                           | like "*.example.com"
          *.10.0.0.1                    | not a valid wildcard
          192.168.1.*                   | write "192.168.1.0/24"
          10.*.*.*                      | write "10.0.0.0/8"
          192.168/16                    | write "192.168.0.0/16"
          10.0.0.0/33                   | not a valid range
          10.0.0.0/255.0.0.0            | not a valid range
          fd00::/129                    | not a valid range
          10.0.0.256                    | not a host name, an IP address or a range
          a.test:0                      | from 1 to 65535
          a.test:65536                  | from 1 to 65535
          a.test:*                      | for any port write "a.test"
          a.test:                       | for any port write "a.test"
          a.test, b.test                | an entry of its own
          a..test                       | not a host name
          "a.test"                      | write "a.test"
          [::1                          | not a host name
          """)
  void aMalformedEntryGetsItsFix(String written, String advice) {
    assertThatThrownBy(() -> EntrySyntax.parse(written, ""))
        .isInstanceOf(BadEntryException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void theAdviceRepeatsNoSecret() {
    assertThatThrownBy(() -> EntrySyntax.parse("https://me:hunter2@a.test/private?k=v", ""))
        .hasMessageStartingWith("\"https://a.test\" is a URL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"*.com", "*.test", "*.co.uk", "*.com.au:443", "*.sch.uk", "*:443"})
  void onlyTheDenyListTakesABroadWildcard(String written) throws Exception {
    assertThat(EntrySyntax.parse(written, "")).hasToString(written);
    assertThatThrownBy(() -> EntrySyntax.parseAllowed(written, ""))
        .hasMessageContaining("covers every");
  }

  @Test
  void presetsHoldOnlySoundEntriesInNormalForm() throws Exception {
    for (String preset : Presets.names()) {
      for (String entry : Presets.entries(preset)) {
        assertThat(EntrySyntax.ofNormalName(entry, ""))
            .usingRecursiveComparison()
            .isEqualTo(EntrySyntax.parseAllowed(entry, ""));
      }
    }
  }
}
