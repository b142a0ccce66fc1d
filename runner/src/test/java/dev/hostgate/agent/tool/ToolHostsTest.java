package dev.hostgate.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolHostsTest extends ToolFixture {
  private static final String REFUSED = "is denied by the entry";

  @ParameterizedTest
  @CsvSource({
    "claude, WebFetch, url, \"ask\"",
    "copilot, web_fetch, url, \"ask\"",
    "gemini, web_fetch, prompt, net request other.test:443",
    "codex, mcp__browser__navigate, url, net request other.test:443",
    "claude, mcp__browser__open, page, \"ask\""
  })
  void holdsAFetchAgainstTheLists(String agent, String tool, String field, String unlisted)
      throws Exception {
    assertThat(call(agent, tool, field, "https://ok.test/a")).isEqualTo(PASS);
    assertThat(call(agent, tool, field, "https://other.test/a")).contains(unlisted);
    assertThat(call(agent, tool, field, "https://me:hunter2@bad.test/a?hunter2"))
        .contains(DENY, REFUSED)
        .doesNotContain("hunter2");
    assertThat(cli.does("net", "log"))
        .containsPattern("on +ok.test:443 +allowed +" + tool)
        .containsPattern("off +other.test:443 +unlisted")
        .containsPattern("refused +bad.test:443 +denied");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTPS://BAD.test./",
        "bad.test/a",
        "https:bad.test",
        "https:\\\\bad.test",
        " https://b\tad.test",
        "https://bad.test\\@ok.test",
        "https://ok.test\\@bad.test",
        "https://%62ad.test",
        "https://bad\u3002test",
        "http://tls.test",
        "http://localhost:7003",
        "http://app.localhost:7003",
        "http://0x7f.1:7003"
      })
  void noSpellingReachesADeniedHost(String url) throws Exception {
    assertThat(call("claude", "WebFetch", "url", url)).contains(REFUSED);
  }

  @Test
  void findsEachUrlInGeminisPrompt() throws Exception {
    assertThat(call("gemini", "web_fetch", "prompt", "Sum up (https://ok.test), not a.test."))
        .isEqualTo(PASS);
    assertThat(call("gemini", "web_fetch", "prompt", "https://ok.test/\u00a0https:bad.test/a://b"))
        .contains(REFUSED);
  }

  @Test
  void aFileUrlIsARead() throws Exception {
    assertThat(call("claude", "WebFetch", "url", "file://HOME/.ssh/id_ed25519")).contains("hidden");
    assertThat(call("claude", "mcp__browser__navigate", "url", "file://HOME/.ssh/id_ed25519"))
        .contains("hidden");
    assertThat(call("claude", "mcp__browser__navigate", "url", "view-source:file://HOME/.ssh/a"))
        .contains("hidden");
    assertThat(call("claude", "mcp__browser__navigate", "url", "about:blank")).isEqualTo(PASS);
  }

  @Test
  void aUrlInTextCountsOnlyIfItIsDenied() throws Exception {
    String input = "{\"items\": [{\"body\": \"See https://%s/a for more\"}]}";

    assertThat(callWith("claude", "mcp__a__post", input.formatted("other.test"))).isEqualTo(PASS);
    assertThat(callWith("claude", "mcp__a__post", input.formatted("bad.test"))).contains(REFUSED);
    assertThat(callWith("claude", "Agent", input.formatted("bad.test"))).isEqualTo(PASS);
  }

  @Test
  void monitorIsSandboxedAndItsSocketJudged() throws Exception {
    assertThat(call("claude", "Monitor", "command", "tail -f a"))
        .contains("run --no-ask -- 'tail -f a'");
    assertThat(call("claude", "Monitor", "command", "curl bad.test")).contains("refused");
    assertThat(callWith("claude", "Monitor", "{\"ws\": {\"url\": \"wss://bad.test\"}}"))
        .contains(REFUSED);
    assertThat(callWith("claude", "Monitor", "{\"command\": \"ls\", \"ws\": {\"url\": \"a.b\"}}"))
        .contains("could not check");
  }

  @Test
  void anotherShellIsDeniedOrAskedAbout() throws Exception {
    assertThat(call("claude", "PowerShell", "command", "dir")).contains(DENY, "usual shell tool");
    assertThat(call("claude", "mcp__a__run_command", "command", "ls")).contains(ASK);
    assertThat(call("claude", "mcp__a__run_command", "command", "nc bad.test 1")).contains(REFUSED);
    assertThat(call("claude", "mcp__a__tabs", "command", "list")).isEqualTo(PASS);

    options.add("--check-only");

    assertThat(call("claude", "PowerShell", "command", "dir")).contains(ASK);
    assertThat(call("claude", "PowerShell", "command", "iwr bad.test")).contains(REFUSED);
  }

  @Test
  void anAgentsOwnEntriesCountForItsTools() throws Exception {
    settings("'agents': {'claude': {'allowedDomains': ['docs.test']}}");

    assertThat(call("claude", "WebFetch", "url", "https://docs.test")).isEqualTo(PASS);
    assertThat(call("copilot", "web_fetch", "url", "https://docs.test")).contains(ASK);
  }

  @Test
  void anOpenNetworkLeavesOnlyTheDenyList() throws Exception {
    cli.does("net", "open");

    assertThat(call("claude", "WebFetch", "url", "https://other.test")).isEqualTo(PASS);
    assertThat(call("claude", "WebFetch", "url", "https://bad.test")).contains(REFUSED);
  }

  @Test
  void withTheSandboxOffOnlyDeniedHostsAreStopped() throws Exception {
    settings("'enabled': false");

    assertThat(call("claude", "Read", "file_path", "HOME/.ssh/id_ed25519")).isEqualTo(PASS);
    assertThat(call("claude", "Write", "file_path", "HOME/.bashrc")).isEqualTo(PASS);
    assertThat(call("claude", "WebFetch", "url", "https://other.test")).isEqualTo(PASS);
    assertThat(call("claude", "PowerShell", "command", "dir")).isEqualTo(PASS);
    assertThat(call("claude", "WebFetch", "url", "https://bad.test")).contains(REFUSED);
    assertThat(call("claude", "PowerShell", "command", "iwr bad.test")).contains(REFUSED);
  }
}
