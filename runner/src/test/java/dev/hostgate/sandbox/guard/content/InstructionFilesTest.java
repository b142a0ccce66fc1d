package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstructionFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Test it! Run `make`.\n```sh\nmake\n```\nhooks: are described elsewhere\n",
        "---\nname: a\ndescription: Use when: hooks fail\nargument-hint: [a] [b]\n---\nText: here",
        "---\r\nglobs: *.ts\r\n# why\r\ntools:\r\n- Read\r\ndisallowedTools: Bash\r\n---\r\nText",
        "---\ndescription: >\n  Two\n\n  lines\n---\nhooks: none"
      })
  void plainMarkdownRunsNothing(String text) {
    assertThat(runsCode("SKILL.md", text)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Status: !`git status`",
        "```!\nmake\n```",
        "!$ARGUMENTS`make`",
        "!{make}",
        "---\nhooks:\n  Stop: []\n---\n",
        "---\nname: a\nallowed-tools: Bash\n---\n",
        "---\nmcpServers: {}\n---\n",
        "---\nmcp_servers : {}\n---\n",
        "\uFEFF---\npermissionMode: bypassPermissions\n---\n",
        "---\nname: a\n\"\\x68ooks\": {}\n---\n",
        "---\nname: a\n? hooks\n: {}\n---\n",
        "---\nname: &a {\"hooks\": 1}\n<<: *a\n---\n",
        "---\n{\"hooks\": {}}\n---\n",
        "---\n  name: a\n  \"hooks\": {}\n---\n",
        "---\nname: a\rhooks: {}\n---\n",
        "---\n---\nhooks: {}\n---\n",
        "---js\nname: run()\n---\n"
      })
  void otherMarkdownDoes(String text) {
    assertThat(runsCode("SKILL.md", text)).isTrue();
  }

  @Test
  void aTomlCommandIsJudgedByItsDecodedStrings() {
    assertThat(runsCode("a.toml", "description = 'a'\nprompt = '''Fix {{args}}!'''")).isFalse();
    assertThat(runsCode("a.toml", "prompt = '!{make}'")).isTrue();
    assertThat(runsCode("a.toml", "prompt = \"\\u0021{make}\"")).isTrue();
    assertThat(runsCode("a.toml", "prompt = \"\"\"!\\\n  {make}\"\"\"")).isTrue();
    assertThat(runsCode("a.toml", "prompt = 'a'\n[mcp_servers.a]")).isTrue();
    assertThat(runsCode("a.toml", "prompt = ")).isTrue();
  }

  @Test
  void anotherEncodingCannotBeJudged() {
    assertThat(InstructionFiles.runsCode("a.md", "Text".getBytes(UTF_16))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"!", "`", "$a[", "${", "``` ", " "})
  @Timeout(20)
  void largeFilesTakeLinearTime(String piece) {
    assertThat(runsCode("a.md", "---\na: " + piece.repeat(1 << 20))).isFalse();
  }

  private static boolean runsCode(String name, String text) {
    return InstructionFiles.runsCode(name, text.getBytes(UTF_8));
  }
}
