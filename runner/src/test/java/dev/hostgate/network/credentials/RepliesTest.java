package dev.hostgate.network.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.hostgate.net.Endpoint;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is taken out of a reply, and what must stay in it. */
class RepliesTest {
  private static final String TYPE = "application/x-git-upload-pack-result";

  @TempDir Path home;

  private HostCredentials lent(String user, String password) throws Exception {
    return new HostCredentials(
        new Endpoint("forge.test", 443),
        List.of(Credential.login("a file", user, password)),
        LendingLogs.in(home));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"christopher-montgomery", "gitlab+deploy-token-123456", "ChristopherMontgomery"})
  void aLongUsersNameStays(String user) throws Exception {
    assertThat(lent(user, "hunter2hunter2").withoutSecrets("location", "/" + user))
        .isEqualTo("/" + user);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ghp_9fK2mQ7xLp4Zr8Tv1Wn6Yb3Hd5Js0GcE",
        "glpat-xQzLpTvWnYbHdJsGcEmK",
        "qzkfmwhxbvtrplgdnscyje",
        "3f2a9c1b-77de-4c1a-9b0e-5d6c7e8f9a0b"
      })
  void aTokenInPlaceOfTheNameGoesAndItsFillerStays(String token) throws Exception {
    assertThat(lent(token, "x").withoutSecrets("location", "/x/" + token))
        .startsWith("/x/")
        .doesNotContain(token);
  }

  @Test
  void aShortPasswordDoesNotChangeTheBodysType() throws Exception {
    assertThat(lent("me", "git").withoutSecrets("Content-Type", TYPE)).isEqualTo(TYPE);
    assertThat(lent("me", "git").withoutSecrets("X-Echo", "me:git")).isNotEqualTo("me:git");
  }

  @ParameterizedTest
  @ValueSource(strings = {"br", "gzip, gzip", "identity,BR", "gzip,zstd,chunked", "xz"})
  void aBodyThatCannotBeSearchedIsRefused(String encoding) throws Exception {
    HostCredentials host = lent("me", "hunter2hunter2");

    assertThatIllegalStateException()
        .isThrownBy(() -> new ReplyBody(host, encoding, ImmediateEventExecutor.INSTANCE, any -> {}))
        .withMessageContaining("cannot be searched");
  }
}
