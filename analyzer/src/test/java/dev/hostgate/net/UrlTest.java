package dev.hostgate.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.value.PartialString;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlTest {
  private static final PartialString HOLE = PartialString.unknown("the output of ./pick");

  @ParameterizedTest
  @CsvSource({
    "HTTPS://a.test, a.test, 443",
    "a.test:81/x, a.test, 81",
    "localhost:81, localhost, 81",
    "http:/a.test, a.test, 80",
    "http:///a.test, a.test, 80",
    "https://b.test:pw@c@a.test/@d.test, a.test, 443",
    "https://a.test#@b.test, a.test, 443",
    "https://a.test?x=@b.test:1, a.test, 443",
    "https://[::1]:81/a:b, [::1], 81",
    "https://a.test:/, a.test, 443",
    "git+ssh://git@a.test/r, a.test, 22",
    "https://a.test:65536, a.test,",
    "tcp://a.test, a.test,"
  })
  void findsTheHostAndPort(String text, String host, Integer port) {
    Url url = Url.parse(PartialString.of(text), "http");
    assertThat(url.host().chars()).isEqualTo(host);
    assertThat(url.port()).isEqualTo(port);
    assertThat(url.doubt()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "file:/x, true",
    "git+file:///x, true",
    "http+unix://s/x, true",
    "profile://x, false"
  })
  void knowsLocalSchemes(String text, boolean local) {
    assertThat(Url.parse(PartialString.of(text), "http").isLocal()).isEqualTo(local);
  }

  @Test
  void onlyHolesInTheAuthorityMatter() {
    assertThat(withHole("https://a.test/", "").doubt()).isNull();
    assertThat(withHole("https://a.test", "/").host().isKnown()).isFalse();
    assertThat(withHole("https://", "@a.test").doubt()).contains("./pick");
    assertThat(withHole("https://a.test:", "/").doubt()).contains("./pick");
  }

  @Test
  void doubtsABackslashBeforeTheHost() {
    assertThat(Url.parse(PartialString.of("https://a.test\\@b.test"), "http").doubt())
        .contains("backslash");
  }

  @Test
  void namesTheFileAndShowsNoSecret() {
    Url url = Url.parse(PartialString.of("https://u:secret@a.test/d/f.tgz?key=a/b"), "http");
    assertThat(url.fileName().chars()).isEqualTo("f.tgz");
    assertThat(url).hasToString("https://a.test");
  }

  @ParameterizedTest
  @CsvSource({
    "a.test, a.test, 7",
    "a.test:ssh, a.test, 22",
    "::1, ::1, 7",
    "[::1]:81, [::1], 81",
    "a.test:x, a.test,"
  })
  void splitsHostAndPort(String text, String host, Integer port) {
    HostPort address = HostPort.parse(PartialString.of(text));
    assertThat(address.host().chars()).isEqualTo(host);
    assertThat(address.portOr(7)).isEqualTo(port);
  }

  @Property(seed = "1", tries = 5000)
  void acceptsEveryTextAndKeepsDelimitersOutOfTheHost(
      @ForAll @StringLength(max = 12) @Chars({'a', '1', ':', '/', '@', '[', ']', '?', '#', '\\'})
          String text) {
    for (String start : List.of("", "http:", "ssh://")) {
      Url url = Url.parse(PartialString.of(start + text), "http");
      assertThat(url.host().chars()).doesNotContain("/", "@", "?", "#");
      assertThat(start + text).endsWith(url.writtenPort().chars() + url.rest().chars());
    }
  }

  @Property(seed = "1")
  void userAndPathNeverChangeTheHost(
      @ForAll @StringLength(max = 8) @Chars({'a', '.', ':', '@', '[', '%'}) String user,
      @ForAll @IntRange(max = 65_535) int port,
      @ForAll @StringLength(max = 8) @Chars({'a', ':', '/', '@', ']', '?', '#'}) String path) {
    Url url =
        Url.parse(PartialString.of("https://" + user + "@a.test:" + port + "/" + path), "http");
    assertThat(url.host().chars()).isEqualTo("a.test");
    assertThat(url.port()).isEqualTo(port);
  }

  private static Url withHole(String before, String after) {
    return Url.parse(PartialString.of(before).plus(HOLE).plus(after), "http");
  }
}
