package dev.hostgate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Verdict.Status;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntryLists;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostMatchTest {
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
    EntryList denials = denied.isEmpty() ? EntryLists.denying() : EntryLists.denying(denied);
    NetworkPolicy policy =
        new NetworkPolicy(EntryLists.allowing(allowed.split(" ")), denials, null, null);

    HostMatch hostMatch = HostMatch.ofLoopback(EntryLists.endpoint(target), policy);

    assertThat(hostMatch.status()).isEqualTo(status);
    assertThat(Objects.toString(hostMatch.entry(), "")).isEqualTo(entry);
  }
}
