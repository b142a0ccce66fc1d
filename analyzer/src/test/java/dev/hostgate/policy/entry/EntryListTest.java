package dev.hostgate.policy.entry;

import static dev.hostgate.policy.entry.EntryLists.allowing;
import static dev.hostgate.policy.entry.EntryLists.denying;
import static dev.hostgate.policy.entry.EntryLists.endpoint;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.net.Endpoint;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntryListTest {
  @ParameterizedTest
  @CsvSource({
    "a.test,         a.test:443,        true,  true",
    "a.test,         a.test,            true,  true",
    "a.test,         www.a.test:443,    false, false",
    "a.test:443,     a.test:443,        true,  true",
    "a.test:443,     a.test:22,         false, false",
    "a.test:443,     a.test,            false, true",
    "*.a.test,       x.y.a.test:1,      true,  true",
    "*.a.test,       a.test:1,          false, false",
    "*.a.test,       xa.test:1,         false, false",
    "*.a.test,       x.a.test.b.test:1, false, false",
    "*.a.test:443,   x.a.test,          false, true",
    "10.0.0.0/8,     10.255.255.255:1,  true,  true",
    "10.0.0.0/8,     11.0.0.0:1,        false, false",
    "10.0.0.0/8,     10.0.0.1.a.test,   false, false",
    "10.0.0.0/8:22,  10.0.0.1,          false, true",
    "0.0.0.0/0,      [::1]:1,           false, false",
    "::/0,           127.0.0.1:1,       false, false",
    "fd00::/8,       [fdff::1]:1,       true,  true",
    "localhost,      127.0.0.1:1,       false, false",
  })
  void matches(String entry, String destination, boolean allows, boolean denies) {
    assertThat(allowing(entry).match(endpoint(destination)) != null).isEqualTo(allows);
    assertThat(denying(entry).match(endpoint(destination)) != null).isEqualTo(denies);
  }

  @ParameterizedTest
  @CsvSource({
    "a.test,        a.test,     true,  true",
    "a.test:443,    a.test,     true,  false",
    "a.test,        x.a.test,   false, false",
    "*.a.test,      x.y.a.test, true,  true",
    "*.a.test:443,  x.a.test,   true,  false",
    "*.a.test,      a.test,     false, false",
    "10.0.0.0/8,    10.0.0.1,   true,  true",
    "10.0.0.0/8:22, 10.0.0.1,   true,  false",
    "10.0.0.0/8,    ::1,        false, false",
    "*:25,          a.test,     true,  false",
    "*,             ::1,        true,  true",
  })
  void coversAHostOnSomeOrEveryPort(String entry, String host, boolean some, boolean every) {
    for (EntryList list : List.of(allowing(entry), denying(entry))) {
      assertThat(list.coversOnSomePort(host)).isEqualTo(some);
      assertThat(list.coversOnEveryPort(host)).isEqualTo(every);
    }
  }

  @Test
  void knowsWhetherItHasAddresses() {
    assertThat(denying("a.test", "*.b.test", "localhost", "*").hasAddresses()).isFalse();
    assertThat(denying("[::1]:80", "a.test").hasAddresses()).isTrue();
    assertThat(denying("10.0.0.0/8").hasAddresses()).isTrue();
  }

  @Test
  void aPolicyIsOpenByTheSwitchOrByAStar() {
    assertThat(new NetworkPolicy(allowing("*.a.test"), denying("*"), null, null).isOpen())
        .isFalse();
    assertThat(new NetworkPolicy(allowing("*"), denying("a.test"), null, null).isOpen()).isTrue();
    assertThat(new NetworkPolicy(allowing(), denying(), "a switch", null).isOpen()).isTrue();
  }

  @Test
  void theMostSpecificEntryIsNamed() {
    EntryList list = denying("*", "*.test", "*.a.test", "x.a.test", "10.0.0.0/8", "10.1.0.0/16");
    assertThat(list.match(endpoint("x.a.test"))).hasToString("x.a.test");
    assertThat(list.match(endpoint("y.a.test"))).hasToString("*.a.test");
    assertThat(list.match(endpoint("10.1.0.1"))).hasToString("10.1.0.0/16");
    assertThat(list.match(endpoint("b.example"))).hasToString("*");
  }

  @ParameterizedTest
  @CsvSource({
    "*.deny.test,  .deny.test,      true",
    "*.deny.test,  .deny.test.,     true",
    "*.deny.test,  -api.deny.test,  true",
    "*.deny.test,  deny.test,       false",
    "*.deny.test,  .test,           false",
    "*.test,       .deny.test,      true",
    "deny.test,    deny.test,       true",
    "deny.test,    .deny.test,      false",
    "deny.test,    y.test,          false",
    "deny.test:22, deny.test,       false",
    "10.0.0.0/8,   10.0.0.1,        true",
    "0.0.0.0/8,    5,               false",
    "*,            .test,           true",
  })
  void anEndingMatchesWhatItProves(String entry, String ending, boolean matches) {
    assertThat(denying(entry).matchEnding(new Endpoint(ending, 443)) != null).isEqualTo(matches);
  }
}
