package dev.hostgate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Verdict.Status;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandingTest {
  @ParameterizedTest
  @CsvSource({
    "localhost:80,             '',              127.0.0.1:80, ALLOWED,  localhost:80",
    "127.0.0.1:80,             '',              [::1]:80,     ALLOWED,  127.0.0.1:80",
    "[::1],                    '',              0.0.0.0:80,   ALLOWED,  ::1",
    "0.0.0.0:80,               '',              [::]:80,      ALLOWED,  0.0.0.0:80",
    "localhost:80,             '',              127.0.0.1:81, UNLISTED, ''",
    "localhost,                [::1]:80,        127.0.0.1:80, DENIED,   [::1]:80",
    "localhost,                [::1]:80,        127.0.0.1:81, ALLOWED,  localhost",
    "localhost,                127.0.0.0/8,     [::1]:80,     DENIED,   127.0.0.0/8",
    "app.localhost:80,         '',              127.0.0.1:80, ALLOWED,  app.localhost:80",
    "app.localhost:80,         '',              127.0.0.1:81, UNLISTED, ''",
    "*.localhost,              '',              [::1]:80,     ALLOWED,  *.localhost",
    "*.localhost,              localhost,       [::1]:80,     DENIED,   localhost",
    "*.localhost,              x.localhost,     [::1]:80,     ALLOWED,  *.localhost",
    "app.localhost,            *.localhost:80,  [::1]:80,     UNLISTED, ''",
    "app.localhost 127.0.0.1,  '',              [::1]:80,     ALLOWED,  127.0.0.1",
    "* 127.0.0.1,              '',              [::1]:80,     ALLOWED,  127.0.0.1",
    "localhost *.localhost,    '',              127.0.0.2:80, UNLISTED, ''",
    "127.0.0.2,                localhost,       127.0.0.2:80, ALLOWED,  127.0.0.2",
    "127.0.0.2,                '',              127.0.0.1:80, UNLISTED, ''",
  })
  void aPortOfTheLoopback(
      String allowed, String denied, String target, Status status, String entry) {
    EntryList denials = denied.isEmpty() ? Lists.denying() : Lists.denying(denied);
    Policy policy = new Policy(Lists.allowing(allowed.split(" ")), denials, null, null);

    Standing standing = Standing.ofLoopback(Lists.endpoint(target), policy);

    assertThat(standing.status()).isEqualTo(status);
    assertThat(Objects.toString(standing.entry(), "")).isEqualTo(entry);
  }
}
