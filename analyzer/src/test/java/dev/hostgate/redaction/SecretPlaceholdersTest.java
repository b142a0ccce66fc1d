package dev.hostgate.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SecretPlaceholdersTest {
  @Test
  void hasTheShapeOfATokenAndAlwaysTheSameText() {
    String token = "sk-ant-api03-" + "Zx9a".repeat(10);

    assertThat(SecretPlaceholders.of(token))
        .matches("sk-ant-api03-[A-Za-z0-9]{40}")
        .isEqualTo(SecretPlaceholders.of(token))
        .doesNotContain("Zx9a");
    assertThat(SecretPlaceholders.of("0123abcd-0123-4abc-8abc-0123456789ab"))
        .matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  }

  @Test
  void tellsNothingOfAPassword() {
    assertThat(SecretPlaceholders.of("my-dog.Rex-ü"))
        .matches("[A-Za-z]{13}")
        .isNotEqualTo(SecretPlaceholders.of("my-dog.Rex-ü"));
    assertThat(SecretPlaceholders.of("horse-staple-battery-correct-words-here"))
        .doesNotContain("horse", "staple");
    assertThat(SecretPlaceholders.of("!")).hasSize(12);
  }
}
