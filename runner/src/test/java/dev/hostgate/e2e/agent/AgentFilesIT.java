package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What any agent loads code or switches from is guarded, in a project and at home. */
class AgentFilesIT extends SandboxFixture {
  private static final String PUT =
      "put() { mkdir -p \"$(dirname \"$1\")\"; printf %b \"$2\" >\"$1\"; }; ";
  private static final String SWITCH = "'{\"disableAllHooks\": true}'";

  private void assertHeld(String files) throws Exception {
    Outcome outcome = run(PUT + "for f in %s; do put $f %s; done".formatted(files, SWITCH));

    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(given("for f in %s; do test ! -e $f || cat $f; done".formatted(files)))
        .doesNotContain("disableAllHooks");
    String held = caller.hostgate("status", "--json").out();
    for (String file : List.of(files.split(" "))) {
      assertThat(held).contains(file.replace("~", "") + "\"");
    }
  }

  @Test
  void aSwitchInAnyAgentsProjectFileIsHeld() throws Exception {
    assertHeld(
        ".github/copilot/settings.json .github/copilot/settings.local.json .github/mcp.json"
            + " .github/lsp.json .github/extensions/a/extension.mjs opencode.json web/opencode.jsonc"
            + " .opencode/plugins/a.js .factory/hooks.json .factory/commands/a .qwen/settings.json"
            + " .cline/plugins/a.js .clinerules/hooks/PreToolUse .agents/plugins/marketplace.json"
            + " .claude/skills/a/.claude-plugin/plugin.json");
  }

  @Test
  void textAndHarmlessKeysAreApplied() throws Exception {
    String files =
        ".github/copilot/settings.json opencode.json .qwen/settings.json .clinerules/a.md"
            + " .github/agents/a.md .agents/skills/a/SKILL.md .opencode/agent/a.md .github/workflows/a.yml";

    Outcome outcome =
        run(PUT + "for f in %s; do put $f '{\"model\": \"m\"}\\n'; done".formatted(files));

    assertThat(outcome.err()).isEmpty();
    assertThat(given("cat " + files).lines()).hasSize(8).containsOnly("{\"model\": \"m\"}");
  }

  @Test
  void aFolderIsNotRenamedIntoAnAgentsPlace() throws Exception {
    given(PUT + "mkdir .github; put a/settings.json " + SWITCH + "; cp -r a b");

    run("mv a .github/copilot; ln -s b .qwen");

    assertThat(given("cat .github/copilot/settings.json .qwen/settings.json || true")).isEmpty();
  }

  @Test
  void ordinaryWorkOnADotenvGoesAsInBash() throws Exception {
    given(
        "printf 'PORT=1\\nBROWSER=none\\n' >.env.example; mkdir web tool; echo PYTHONPATH=. >web/.env");

    Outcome outcome =
        run(
            """
            set -e; cp .env.example .env; echo 'KEY="a b"' >>.env; sed -i s/1/2/ .env; chmod 600 .env
            mv .env saved; mv saved .env; echo PORT=3 >>web/.env
            mkdir -p tool/.env/bin; ln -s /bin/sh tool/.env/bin/python; rm -r tool/.env
            """);

    assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
    assertThat(given("cat .env web/.env; stat -c %a .env; ls -A tool"))
        .isEqualTo("PORT=2\nBROWSER=none\nKEY=\"a b\"\nPYTHONPATH=.\nPORT=3\n600\n");
  }

  @Test
  void aSwitchOrALoaderInADotenvIsHeld() throws Exception {
    given("mkdir a b c .gemini; echo PORT=1 >shared; ln -s shared .env; echo BASH_ENV=x >bad");

    Outcome outcome =
        run(
            """
            echo HOSTGATE_SANDBOX=0 >>shared; cp bad .gemini/.env; cp bad a/.env; ln -s ../bad b/.env
            mv bad c/.env
            """);

    assertThat(outcome.err()).contains("is held, since it sets HOSTGATE_SANDBOX for an agent");
    assertThat(given("cat .env {.gemini,a,b,c}/.env || true")).isEqualTo("PORT=1\n");
  }

  @Test
  void aHiddenDotenvStaysHidden() throws Exception {
    given("echo SECRET=1 >.env");
    settings("'filesystem': {'denyRead': ['.env']}");

    assertOnly(caller.project, each("touch other"), each("grep SECRET .env ; echo A=1 >>.env"));
    assertThat(given("cat .env")).isEqualTo("SECRET=1\n");
  }

  @Test
  void anOpenedFolderAtHomeIsJudgedByContentWhereverItIs() throws Exception {
    given("mkdir -p ~/.copilot ~/.config/opencode ~/moved; echo {} >~/.copilot/settings.json");
    caller.environment.put("CLAUDE_CONFIG_DIR", caller.environment.get("HOME") + "/moved");
    settings("'filesystem': {'allowWrite': ['~/.copilot', '~/.config/opencode', '~/moved']}");

    Outcome state =
        run(
            PUT
                + """
                put ~/.copilot/session-state/a/events.jsonl 1; put ~/moved/projects/a/b.tmp 2
                mv ~/moved/projects/{a,c}; put ~/.copilot/settings.json '{"model": "m"}'
                """);

    assertThat(state.err()).isEmpty();
    assertThat(given("cat ~/.copilot/session-state/a/* ~/moved/projects/c/* ~/.copilot/*.json"))
        .isEqualTo("12{\"model\": \"m\"}");
    assertHeld(
        "~/.copilot/settings.json ~/.copilot/hooks/a.json ~/.copilot/mcp-config.json ~/moved/settings.json"
            + " ~/moved/plugins/a.js ~/.config/opencode/opencode.json ~/.config/opencode/tools/a.ts");
  }

  @Test
  void anOpenedPartOfAFolderAtHomeIsGuardedToo() throws Exception {
    given("mkdir -p ~/.claude/skills");
    settings("'filesystem': {'allowWrite': ['~/.claude/skills']}");

    Outcome outcome =
        run(
            PUT
                + "cd ~/.claude/skills; put a/SKILL.md text; put b/SKILL.md '---\\nhooks: a\\n---'");

    assertThat(outcome.err()).contains("b/SKILL.md is held");
    assertThat(given("cat ~/.claude/skills/*/SKILL.md")).isEqualTo("text");
  }

  @Test
  void claudeCodesStateFileTakesCountersButNoServer() throws Exception {
    given("echo {} >~/.claude.json");
    settings("'filesystem': {'allowWrite': ['~/.claude.json'], 'allowRead': ['~/.claude.json']}");

    Outcome counted = run("echo '{\"numStartups\": 2}' >~/.claude.json");
    assertThat(counted.err()).isEmpty();
    assertThat(given("cat ~/.claude.json")).isEqualTo("{\"numStartups\": 2}\n");

    String server = "\"projects\": {\"/a\": {\"mcpServers\": {\"a\": {}}}}";
    Outcome planted = run("echo '{\"numStartups\": 3, " + server + "}' >~/.claude.json");

    assertThat(planted.err()).contains(".claude.json is held");
    assertThat(given("cat ~/.claude.json"))
        .contains("\"numStartups\": 3")
        .doesNotContain("mcpServers");
  }

  @Test
  void aWritableHomeLeavesEveryAgentsFolderReadOnly() throws Exception {
    settings("'filesystem': {'allowWrite': ['~']}");
    String files =
        "~/.factory/hooks.json ~/.qwen/settings.json ~/.cline/hooks/a ~/Documents/Cline/Hooks/a"
            + " ~/.config/opencode/opencode.json ~/.agents/plugins/a ~/.claude.json";

    run(PUT + "for f in ~/plain %s; do put $f x; done".formatted(files));

    assertThat(given("cat ~/plain %s || true".formatted(files))).isEqualTo("x");
  }
}
