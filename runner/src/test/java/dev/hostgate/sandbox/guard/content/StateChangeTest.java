package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateChangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          true  | {'numStartups': 1} | {'numStartups': 2, 'aNewCounter': 1, 'pluginUsage': {'a': 1}}
          true  | {} | {'cachedFeatures': {'mcp_enabled': true}, 'oauthAccount': {'url': 'a'}}
          true  | `` | {'projects': {'/my-mcp': {'allowedTools': [], 'mcpServers': {}, 'disabledMcpjsonServers': [], 'hasTrustDialogAccepted': false}}}
          true  | {'projects': {'/a': {'hasTrustDialogAccepted': true}}} | {'projects': {'/a': {'hasTrustDialogAccepted': true, 'lastCost': 1}}}
          true  | {'mcpServers': {'a': {'command': 'a'}, 'b': {}}} | {'mcpServers': {'b': {}}}
          true  | {} | {'openai': {'type': 'oauth', 'access': 'a', 'expires': 1}}
          false | {} | {'mcpServers': {'a': {'command': 'a'}}}
          false | {'mcpServers': {'a': {'command': 'a'}}} | {'mcpServers': {'a': {'command': 'b'}}}
          false | {} | {'projects': {'/a/cache': {'mcpServers': {'a': {}}}}}
          false | {} | {'projects': {'/a': {'allowedTools': ['Bash']}}}
          false | {} | {'projects': {'/a': {'hasTrustDialogAccepted': true}}}
          false | {} | {'projects': {'/a': {'hasTrustDialogAccepted': 1}}}
          false | {'projects': {'/a': {'disabledMcpServers': ['a']}}} | {'projects': {}}
          false | {} | {'env': {'A': '1'}}
          false | {} | {'disableAllHooks': true}
          false | {} | {'hooksEnabled': false}
          false | {} | {'trusted_folders': ['/']}
          false | {} | {'openai': {'type': 'api_key', 'key': '!touch a'}}
          false | {} | {'a.test': {'type': 'wellknown'}}
          false | {} | {'a': [{'command': 'a'}]}
          false | {'a': 1} | ``
          false | {'a': 1} | {'a': 1
          false | {'a': 1} | {'a': 1} // unreadable to the agent
          """)
  void countersAreHarmlessAndSwitchesAreNot(boolean harmless, String before, String after) {
    StateChange change = StateChange.of(json(before), json(after));

    assertThat(change != null && change.heldKeys().isEmpty()).isEqualTo(harmless);
    if (change != null) {
      assertThat(change(json(before), change.harmlessPart()).heldKeys()).isEmpty();
    }
  }

  @Test
  void onlyTheSwitchesWaitAndAnApprovalKeepsLaterChanges() {
    StateChange change =
        change(
            json("// managed\n{'n': 1}"),
            json(
                "{'n': 2.50, 'a': ['\\ud83d', null], 'projects': {'/a': {'allowedTools': ['B']}}}"));
    byte[] applied = requireNonNull(change.appliedTo(json("{'n': 3, 'projects': {'/b': {}}}")));

    assertThat(change.heldKeys()).containsExactly("projects./a.allowedTools");
    assertThat(compact(change.harmlessPart()))
        .isEqualTo("//managed{'n':2.50,'a':['\\ud83d',null],'projects':{'/a':{}}}");
    assertThat(compact(applied))
        .isEqualTo("{'n':3,'projects':{'/b':{},'/a':{'allowedTools':['B']}}}");
    assertThat(change.appliedTo(applied)).isSameAs(applied);
  }

  private static StateChange change(byte[] before, byte[] after) {
    return requireNonNull(StateChange.of(before, after));
  }

  private static String compact(byte[] json) {
    return new String(json, UTF_8).replaceAll("\\s", "").replace('"', '\'');
  }

  private static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }
}
