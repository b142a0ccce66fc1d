package dev.hostgate.sandbox.guard;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.hostgate.sandbox.policy.GuardedFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardedNamesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          .git/config, GIT_CONFIG
          a/.GIT/Config, GIT_CONFIG
          remote.git/hooks/update, GIT_HOOK
          .git/hooks/update.sample,
          .git/refs/heads/config,
          .git/refs/remotes/origin/HEAD,
          .git/modules/a/b/config, GIT_CONFIG
          .git/modules/refs/config, GIT_CONFIG
          .husky/a/.git/config, GIT_CONFIG
          .git/modules/a/hooks/pre-commit, GIT_HOOK
          .git/modules/tools/hooks/index,
          .git/worktrees/a/config.worktree, GIT_CONFIG
          .git/worktrees/a/commondir, GIT_COMMON_FOLDER
          node_modules/a/.git, GIT_POINTER
          fixture/HEAD, GIT_HEAD
          src/hooks/useState.js,
          .claude/settings.local.json, AGENT_JSON
          .claude/statusline.sh, AGENT_CODE
          .claude/CLAUDE.md,
          .claude/skills/a/SKILL.md, INSTRUCTIONS
          .claude/skills/a/run.py,
          .claude/worktrees/a/build.sh,
          .claude/worktrees/a/.mcp.json, MCP_SERVERS
          node_modules/a/.claude/settings.json,
          .cursor/rules/r.mdc,
          .codex/rules/a.rules, AGENT_CODE
          .github/workflows/ci.yml,
          .github/hooks/a.json, AGENT_CODE
          .github/copilot/settings.local.json, AGENT_JSON
          .github/copilot-instructions.md,
          .github/extensions/a/extension.mjs, AGENT_CODE
          .github/mcp.json, MCP_SERVERS
          .github/lsp.json, AGENT_CODE
          .github/agents/a.agent.md, INSTRUCTIONS
          .claude/skills/a/.claude-plugin/plugin.json, AGENT_CODE
          .claude/skills/a/hooks/hooks.json, AGENT_CODE
          web/opencode.jsonc, OPENCODE_JSON
          .opencode/plugins/a.ts, AGENT_CODE
          .opencode/command/a.md, INSTRUCTIONS
          .factory/commands/deploy, AGENT_CODE
          .factory/droids/a.md, INSTRUCTIONS
          .qwen/settings.json, AGENT_JSON
          .cline/plugins/a.js, AGENT_CODE
          .clinerules,
          .clinerules/style.md,
          .clinerules/hooks/PreToolUse, AGENT_CODE
          .agents/skills/a/SKILL.md, INSTRUCTIONS
          .agents/plugins/marketplace.json, AGENT_CODE
          svc/.hostgate/settings.json, HOSTGATE_SETTINGS
          .hostgate/lint-baseline.json,
          """)
  void aPathTellsItsFormat(String path, GuardedFormat format) {
    assertThat(GuardedNames.formatOf(Path.of("/p", path))).isEqualTo(format);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          ~/.claude.json, AGENT_STATE
          ~/.claude/.claude.json, AGENT_STATE
          ~/.claude/settings.json, AGENT_JSON
          ~/.claude/projects/a/b.jsonl,
          ~/.claude/shell-snapshots/a.sh, AGENT_CODE
          ~/.claude/plugins/cache/a/skills/b/SKILL.md, INSTRUCTIONS
          ~/.codex/state_5.sqlite-wal,
          ~/.codex/worktrees/a/.git, GIT_POINTER
          ~/.gemini/tmp/a/chats/b.jsonl,
          ~/.codex/tui-thread-reference-capabilities/a,
          ~/.gemini/state.json.bak,
          ~/.copilot/open-sessions-state.json,
          ~/.copilot/sidebar-sessions-state/a.json,
          ~/.cline/data/settings/cli-notices.json,
          ~/.gemini/tmp/bin/rg, AGENT_CODE
          ~/.gemini/trustedFolders.json, AGENT_CODE
          ~/.copilot/mcp-config.json, MCP_SERVERS
          ~/.pi/agent/sessions/a.jsonl,
          ~/.cline/data/settings/providers.json, AGENT_STATE
          $XDG_CONFIG_HOME/opencode/opencode.json, OPENCODE_JSON
          $XDG_DATA_HOME/opencode/snapshot/a/b/HEAD,
          $XDG_DATA_HOME/opencode/snapshot/a/b/config, GIT_CONFIG
          """)
  void aPathAtHomeTellsItsFormat(String path, GuardedFormat format) {
    assertThat(GuardedNames.formatAtHome(Path.of("/", path))).isEqualTo(format);
  }

  /** The launcher makes any other write without asking. */
  @Test
  @Tag("full")
  void theLaunchersPatternsMatchEveryPathThatMatters() {
    List<String> names =
        List.of(
            (".git a.git .git.bak config config.lock config.worktree commondir hooks update modules worktrees refs head"
                    + " .claude .pi .github .husky .hostgate .mcp.json copilot .clinerules settings.json skills a.md a")
                .split(" "));
    Pattern asked =
        Pattern.compile(
            String.join("|", GuardedNames.PATTERNS)
                .replaceAll("\\.(?!_)", "\\\\.")
                .replace("*", ".*"));
    List<String> missed = new ArrayList<>();
    int guarded = 0;
    for (int depth = 1; depth <= 4; depth++) {
      for (List<String> parts : Lists.cartesianProduct(Collections.nCopies(depth, names))) {
        Path path = Path.of("/p", String.join("/", parts));
        if (GuardedNames.formatOf(path) != null
            || GuardedNames.positionOf(path) != null
            || GuardedNames.isConfigLock(path)) {
          guarded++;
          if (!asked.matcher(path.toString()).matches()) {
            missed.add(path.toString());
          }
        }
      }
    }
    assertThat(guarded).isPositive();
    assertThat(missed).isEmpty();
  }
}
