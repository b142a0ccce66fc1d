package dev.hostgate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntryLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeniedNameSearchTest {
  private static final EntryList DENIED =
      EntryLists.denying(
          "deny.test", "*.wild.test", "ok.test:8443", "127.0.0.0/8", "0.0.0.0/8", "2001:db8::/32");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "curl deny.test",
        "curl https://me:pw@DENY.test./x",
        "curl de\"ny\".test",
        "curl 'de'ny.te''st",
        "curl de\\ny.test",
        "curl deny.te\\\nst",
        "curl de$'ny'.test",
        "curl $'\\x64\\145\\u006ey.test'",
        "curl $'\\x64'e\\ny.test",
        "printf 'a\\ndeny.test\\n'",
        "curl \"$scheme\"deny.test",
        "curl %64eny.test",
        "curl ｄｅｎｙ。test",
        "curl -sxdeny.test a",
        "curl ${H:-deny.test}",
        "curl a.b.wild.test",
        "curl $(pick).wild.test",
        "curl ok.test:8443/x",
        "curl ok.test:$PORT",
        "curl ok.test:84$REST",
        "curl ok.test:84\"43\"",
        "nc ok.test 8443",
        "curl 0x7f.1",
        "curl 2130706433",
        "curl http://0:80/",
        "curl 0.0.0.0",
        "curl [2001:DB8::1]:80",
        "ssh me@2001:db8::1",
        "curl [::ffff:7f00:1]"
      })
  void findsADeniedHostHoweverItIsWritten(String text) {
    assertThat(DeniedNameSearch.find(text, DENIED)).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "curl notdeny.test www.deny.test deny.test.other.test wild.test",
        "curl https://ok.test:443/",
        "sleep 5; head -n 20; sleep 0.5",
        "curl 128.0.0.1 [2001:db9::1]",
        "trailing \\"
      })
  void passesOverOtherText(String text) {
    assertThat(DeniedNameSearch.find(text, DENIED)).isNull();
  }

  @Test
  void denyingEveryHostDoesNotDenyEveryWord() {
    assertThat(DeniedNameSearch.find("if then std::cout", EntryLists.denying("*"))).isNull();
    assertThat(DeniedNameSearch.find("if https://a.test", EntryLists.denying("*"))).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.", "-", ":", "\\", "\"", "1 ", "%", "-a.b "})
  void reachesTheEndOfAHugeText(String filler) {
    String text = filler.repeat((1 << 20) / filler.length()) + " de'ny'.test";
    assertThat(DeniedNameSearch.find(text, DENIED).endpoint().host()).isEqualTo("deny.test");
  }
}
