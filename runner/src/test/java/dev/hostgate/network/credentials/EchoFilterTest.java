package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EchoFilterTest {
  private static final String SECRET = "tok_abab/abac+9";
  private static final String PLACEHOLDER = "tok_XXXXXXXXXXX";

  private final EchoFilter filter = new EchoFilter(forms(), () -> {});

  private static SecretForms forms() {
    SecretForms forms = new SecretForms();
    forms.addSecret(SECRET, PLACEHOLDER);
    forms.addSecret("short", "000000000000");
    return forms;
  }

  private String pass(String piece) {
    return filter.filter(Unpooled.copiedBuffer(piece, ISO_8859_1)).toString(ISO_8859_1);
  }

  @Test
  void replacesEverySecretHoweverTheStreamIsCut() {
    Random random = new Random(1);
    for (int round = 0; round < 3_000; round++) {
      StringBuilder text = new StringBuilder();
      for (int part = random.nextInt(8); part > 0; part--) {
        text.append(
            SECRET, 0, random.nextBoolean() ? SECRET.length() : random.nextInt(SECRET.length()));
        text.append("t ".repeat(random.nextInt(2)));
      }
      StringBuilder passed = new StringBuilder();
      for (int at = 0; at < text.length(); ) {
        int end = Math.min(text.length(), at + random.nextInt(20));
        passed.append(pass(text.substring(at, end)));
        at = end;
      }
      passed.append(filter.end().toString(ISO_8859_1));

      assertThat(passed.toString()).isEqualTo(text.toString().replace(SECRET, PLACEHOLDER));
    }
  }

  @Test
  void findsItInAUrlAndInJsonAndKeepsTheLength() {
    String text = "tok_abab%2Fabac%2B9 tok_abab\\/abac+9.";

    assertThat(pass(text)).hasSameSizeAs(text).doesNotContain("abab");
  }

  @Test
  void aPauseReleasesAChanceStartButNotMuchOfASecret() {
    assertThat(pass("a tok_a")).isEqualTo("a ");
    assertThat(filter.pause().toString(ISO_8859_1)).isEqualTo("tok_a");
    assertThat(pass("bab/ab")).isEmpty();
    assertThat(filter.pause().isReadable()).isFalse();
    assertThat(pass("ac+9.")).isEqualTo("XXXXXXXXXX.");
  }

  @Test
  void aShortPasswordIsReplacedOnlyAsAWordOfAHeader() {
    assertThat(pass("a short text.")).isEqualTo("a short text.");
    assertThat(forms().withoutSecrets("me:short shorter", true)).isEqualTo("me:00000 shorter");
  }
}
