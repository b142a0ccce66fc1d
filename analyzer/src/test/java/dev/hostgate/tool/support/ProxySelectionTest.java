package dev.hostgate.tool.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table is what curl, aria2c, HTTPie, go, npm, gem and uv were seen to do. */
class ProxySelectionTest {
  @ParameterizedTest
  @CsvSource({
    "https://a.test, http_proxy=p, ''",
    "http://a.test, https_proxy=p, NODE",
    "https://a.test, all_proxy=p, CURL ARIA2 PYTHON RUST",
    "https://a.test, HTTPS_PROXY=p, CURL PYTHON GO NODE RUBY RUST",
    "https://a.test, https_proxy=p no_proxy=*, WGET ARIA2 NODE RUBY",
    "https://w.a.test, https_proxy=p no_proxy=a.test, ARIA2",
    "https://a.test, https_proxy=p no_proxy=.a.test, WGET ARIA2 GO",
    "https://w.a.test, https_proxy=p no_proxy=*.a.test, CURL WGET ARIA2 PYTHON NODE RUBY RUST",
    "https://a.test:81, https_proxy=p no_proxy=a.test:81, CURL WGET ARIA2 NODE RUBY RUST",
    "https://127.0.0.8, https_proxy=p, CURL WGET ARIA2 PYTHON NODE RUBY RUST",
    "https://10.0.0.9, https_proxy=p no_proxy=10.0.0.0/8, WGET NODE RUBY"
  })
  void whichClientsUseTheProxy(String url, String variables, String expected) {
    ToolCall call = callWith(Splitter.on(' ').withKeyValueSeparator('=').split(variables));
    assertThat(
            Arrays.stream(ProxySelection.values())
                .filter(each -> isProxied(each, call, url))
                .map(ProxySelection::name))
        .containsExactlyElementsOf(Splitter.on(' ').omitEmptyStrings().split(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "CURL, p.test, 1080",
    "CURL, https://p.test, 443",
    "WGET, p.test, 80",
    "GO, socks5://p.test, 1080"
  })
  void defaultPorts(ProxySelection client, String proxy, int port) {
    assertThat(client.locate(PartialString.of(proxy)).port()).isEqualTo(port);
  }

  @Test
  void onlySomeClientsExemptHostsFromTheirOwnProxySetting() {
    ToolCall call = callWith(Map.of("no_proxy", "a.test"));
    Url url = Url.parse(PartialString.of("a.test"), "https");
    assertThat(ProxySelection.CURL.choose(call, url, PartialString.of("p"), null)).isEmpty();
    assertThat(ProxySelection.PYTHON.choose(call, url, PartialString.of("p"), null))
        .containsExactly(PartialString.of("p"));
  }

  @Test
  void aListWithAHoleExemptsNothing() {
    ToolCall call = callWith(Map.of("https_proxy", "p", "no_proxy", "a.test" + Hole.ANY.mark()));
    assertThat(ProxySelection.values()).allMatch(each -> isProxied(each, call, "https://a.test"));
  }

  @Property(seed = "1")
  void aRangeExemptsExactlyItsAddresses(
      @ForAll int network,
      @ForAll @IntRange(min = 1, max = 32) int bits,
      @ForAll @IntRange(max = 31) int flipped) {
    String range = InetAddresses.toAddrString(InetAddresses.fromInteger(network)) + "/" + bits;
    String host = InetAddresses.toAddrString(InetAddresses.fromInteger(network ^ (1 << flipped)));
    ToolCall call = callWith(Map.of("https_proxy", "p", "no_proxy", range));
    assertThat(isProxied(ProxySelection.CURL, call, host)).isEqualTo(flipped >= 32 - bits);
  }

  @Property(seed = "1")
  void aListThatNeverNamesTheHostExemptsNothing(
      @ForAll ProxySelection client,
      @ForAll @StringLength(max = 10) @Chars({'b', '1', '.', ',', ':', '/', '[', ']', ' '})
          String list) {
    ToolCall call = callWith(Map.of("https_proxy", "p", "no_proxy", list));
    assertThat(isProxied(client, call, "https://a.test")).isTrue();
  }

  private static boolean isProxied(ProxySelection client, ToolCall call, String url) {
    return !client.choose(call, Url.parse(PartialString.of(url), "https"), null, null).isEmpty();
  }

  /** Returns a call of gem that has these variables, and can do nothing else. */
  private static ToolCall callWith(Map<String, String> variables) {
    InvocationHandler handler =
        (self, method, args) ->
            switch (method.getName()) {
              case "program" -> "gem";
              case "envNames" -> variables.keySet();
              case "env" ->
                  variables.containsKey(args[0]) ? PartialString.of(variables.get(args[0])) : null;
              default -> InvocationHandler.invokeDefault(self, method, args);
            };
    return (ToolCall)
        Proxy.newProxyInstance(
            ToolCall.class.getClassLoader(), new Class<?>[] {ToolCall.class}, handler);
  }
}
