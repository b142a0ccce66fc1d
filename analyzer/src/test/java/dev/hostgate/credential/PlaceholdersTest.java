package dev.hostgate.credential;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlaceholdersTest {
  @Test
  void hasTheShapeOfATokenAndAlwaysTheSameText() {
    String token = "sk-ant-api03-" + "Zx9a".repeat(10);

    assertThat(Placeholders.of(token))
        .matches("sk-ant-api03-[A-Za-z0-9]{40}")
        .isEqualTo(Placeholders.of(token))
        .doesNotContain("Zx9a");
    assertThat(Placeholders.of("0123abcd-0123-4abc-8abc-0123456789ab"))
        .matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  }

  @Test
  void tellsNothingOfAPassword() {
    assertThat(Placeholders.of("my-dog.Rex-ü"))
        .matches("[A-Za-z]{13}")
        .isNotEqualTo(Placeholders.of("my-dog.Rex-ü"));
    assertThat(Placeholders.of("horse-staple-battery-correct-words-here"))
        .doesNotContain("horse", "staple");
    assertThat(Placeholders.of("!")).hasSize(12);
  }
}
