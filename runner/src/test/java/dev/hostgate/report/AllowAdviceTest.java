package dev.hostgate.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AllowAdviceTest {
  @Test
  void aPresetIsNamedOnceAndOnlyForItsOwnHosts() {
    assertThat(AllowAdvice.presetHints(List.of("a.test", "npm.jsr.io", "jsr.io")))
        .containsExactly("npm.jsr.io is in the preset jsr (sandbox.network.presets)");
  }

  @Test
  void aHintSaysWhatElseThePresetOpens() {
    assertThat(AllowAdvice.presetHints(List.of("cdn.playwright.dev", "logs.s3.amazonaws.com")))
        .satisfiesExactly(
            hint -> assertThat(hint).endsWith("storage.googleapis.com, where anyone can upload"),
            hint -> assertThat(hint).endsWith("every customer of that cloud"));
  }
}
