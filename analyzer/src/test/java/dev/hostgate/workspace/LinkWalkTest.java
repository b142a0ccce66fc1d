package dev.hostgate.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LinkWalkTest {
  private static LinkWalk walk(String path, Map<String, String> links) {
    return LinkWalk.of(path, (from, next) -> links.get(next));
  }

  @Test
  void dotsAfterALinkLeadToTheParentOfItsTarget() {
    LinkWalk walk = walk("/a/./link/../x", Map.of("/a/link", "../b", "/b", "/c/d"));
    assertThat(walk).isEqualTo(new LinkWalk("/c/x", List.of("/a/link", "/b"), false));
  }

  @Test
  void nothingIsAboveTheRoot() {
    assertThat(walk("/../a/../..", Map.of()).path()).isEqualTo("/");
  }

  @Test
  void aLoopEndsAtTheLimitOfLinux() {
    LinkWalk walk = walk("/loop/x", Map.of("/loop", "loop"));
    assertThat(walk.tooManyLinks()).isTrue();
    assertThat(walk.links()).hasSize(40);
  }
}
