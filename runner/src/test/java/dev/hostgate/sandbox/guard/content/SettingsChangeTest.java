package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.sandbox.guard.content.SettingsChange.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables ' stands for a double quote, and ~ for a line feed. */
class SettingsChangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          AGENT_JSON | {broken | {broken
          AGENT_JSON | `` | {}
          AGENT_JSON | {'model':'a'} | ``
          AGENT_JSON | {'hooks':{'a':[1]},'env':{}} | { 'env': {},~'hooks': {'a': [1]}, 'model': 'b' }
          AGENT_JSON | `` | {'model':{'name':'a'},'ui':{'theme':'Dark'}}
          AGENT_JSON | {'hooks':{},'model':{'name':'a'}} | {'hooks':{},'model':{'name':'b'}}
          AGENT_JSON | {'hooks':{}} // one | {'hooks':{}} // two
          AGENT_JSON | {'permissions':{'deny':['Edit']}} | {'permissions':{'deny':['Bash(rm:*)','Edit']}}
          AGENT_JSON | {} | {'permissions':{'ask':['Read(./.env)','mcp__a__b']}}
          AGENT_TOML | model='a'~[x]~y=1 | model = 'b' # new~x = {y = 1}
          AGENT_TOML | [mcp_servers.a]~command='x' | ``
          AGENT_TOML | `` | [tui]~screen_reader_detection_done=true~model_availability_nux={a=1}
          MCP_SERVERS | {'mcpServers':{'a':{},'b':{'url':'x'}}} | {'mcpServers':{'b':{'url':'x'}}}
          MCP_SERVERS | {'mcpServers':{'a':{'command':'x'}}} | ``
          HOSTGATE | `` | {'sandbox':{'network':{'deniedDomains':['a.test',]}}} // why
          HOSTGATE | {'sandbox':{'strictCwd':true}} | {'sandbox':{'strictCwd':true,'filesystem':{'denyRead':['a']}}}
          HOSTGATE | {'sandbox':{}} | ``
          """)
  void harmless(Kind kind, String before, String after) {
    assertThat(isHarmless(kind, before, after)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          AGENT_JSON | `` | {'hooks':{}}
          AGENT_JSON | `` | {'permissions':{'allow':['Bash']}}
          AGENT_JSON | `` | {'permissions.deny':['Bash']}
          AGENT_JSON | `` | {'model':{'':'a'}}
          AGENT_JSON | `` | []
          AGENT_JSON | `` | ` `
          AGENT_JSON | `` | {} {'hooks':{}}
          AGENT_JSON | {'hooks':{}} | ``
          AGENT_JSON | {'unknown':1} | {}
          AGENT_JSON | {'a':1} | {'a':'1'}
          AGENT_JSON | {'a':[1,2]} | {'a':[2,1]}
          AGENT_JSON | {'a':1} | {'a':2,'a':1}
          AGENT_JSON | {'a':{'b':1}} | {'a':{'b':2,'\\u0062':1}}
          AGENT_JSON | {'hooks':{}} | {'hooks':{}} // comment
          AGENT_JSON | {'hooks':{}} | {'hooks':{},}
          AGENT_JSON | {'hooks':{}} | `\uFEFF{'hooks':{}}`
          AGENT_JSON | {'hooks':{}} | {'hooks':{},'model':1}
          AGENT_JSON | {'hooks':{}} | {'hooks':{},'model':{}}
          AGENT_JSON | {'hooks':{}} | {'hooks':{},'effortLevel':'none'}
          AGENT_JSON | {'hooks':{}} | {'hooks':{},'permissions':null}
          AGENT_JSON | {'permissions':{'deny':['Edit']}} | {'permissions':{'ask':['Edit']}}
          AGENT_JSON | {'permissions':{'deny':['Edit']}} | {'permissions':{'deny':'Edit'}}
          AGENT_JSON | {} | {'permissions':{'deny':['Bash(']}}
          AGENT_JSON | {} | {'permissions':{'deny':['Bash(a:* b)']}}
          AGENT_JSON | {} | {'permissions':{'deny':['Read(!.env)']}}
          AGENT_TOML | `` | notify=['x']
          AGENT_TOML | `` | tui.model_availability_nux={a='1'}
          AGENT_TOML | `` | tui.model_availability_nux={a=1.0}
          AGENT_TOML | `` | model='a'~model='b'
          AGENT_TOML | sandbox_mode='read-only' | ``
          AGENT_TOML | a='2020-01-02' | a=2020-01-02
          AGENT_TOML | [mcp_servers.a]~enabled=false | ``
          MCP_SERVERS | `` | {'mcpServers':{'a':{}}}
          MCP_SERVERS | {'mcpServers':{'a':{'args':['x']}}} | {'mcpServers':{'a':{'args':[]}}}
          MCP_SERVERS | {'hooks':{}} | {'hooks':{},'model':'a'}
          HOSTGATE | `` | {'sandbox':{'network':{'allowedDomains':['a.test']}}}
          HOSTGATE | `` | {'sandbox':{'network':{'deniedDomains':['not a host']}}}
          HOSTGATE | `` | {'sandbox':{'filesystem':{'denyRead':['$HOME/a']}}}
          HOSTGATE | {'sandbox':{'filesystem':{'denyRead':['a']}}} | ``
          HOSTGATE | {'sandbox':{'network':{'presets':[]}}} | {'sandbox': {'network':{'presets':[]}}}
          """)
  void notHarmless(Kind kind, String before, String after) {
    assertThat(isHarmless(kind, before, after)).isFalse();
  }

  @Test
  @Timeout(30)
  void hugeAndDeeplyNestedFilesAreNotHarmless() {
    assertThat(isHarmless(Kind.AGENT_JSON, "{}", "{}" + " ".repeat(1 << 20))).isFalse();
    assertThat(isHarmless(Kind.AGENT_JSON, "", "{'a':".repeat(50_000))).isFalse();
    for (String piece : new String[] {"[", "{a=", "[1,", "a.", "'", "[[1]~", "[~#~"}) {
      assertThat(isHarmless(Kind.AGENT_TOML, "", "a=" + piece.repeat(60_000 / piece.length())))
          .isFalse();
    }
  }

  private static boolean isHarmless(Kind kind, String before, String after) {
    return SettingsChange.isHarmless(kind, bytes(before), bytes(after));
  }

  private static byte[] bytes(String text) {
    return text.replace('\'', '"').replace('~', '\n').getBytes(UTF_8);
  }
}
