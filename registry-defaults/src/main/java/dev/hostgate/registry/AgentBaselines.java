package dev.hostgate.registry;

import dev.hostgate.registry.AgentBaseline.Place;
import java.util.List;

/** The data of each {@link AgentBaseline}. Each list is written as words with spaces between. */
final class AgentBaselines {
  /** For the agents that work with any provider. Other providers need a setting. */
  private static final String PROVIDER_HOSTS =
      " api.anthropic.com api.openai.com auth.openai.com chatgpt.com"
          + " generativelanguage.googleapis.com openrouter.ai";

  private static final String PROVIDER_KEYS =
      " ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY";

  /** Agents send telemetry to these hosts, and work without them. */
  static final List<String> TELEMETRY =
      words(
          "ab.chatgpt.com play.googleapis.com data.cline.bot otel.cline.bot telemetry.factory.ai"
              + " gb4w8c3ygj-default-sea.rum.aliyuncs.com");

  static final List<AgentBaseline> ALL =
      List.of(
          agent(
              "claude",
              "claude",
              "api.anthropic.com claude.ai platform.claude.com mcp-proxy.anthropic.com",
              "ANTHROPIC_BASE_URL",
              "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_CUSTOM_HEADERS"
                  + " CLAUDE_CODE_OAUTH_TOKEN",
              folder(
                  ".claude",
                  "CLAUDE_CONFIG_DIR",
                  "shell-snapshots session-env debug backups rm-guard"),
              new Place(".claude.json", false, "CLAUDE_CONFIG_DIR/.claude.json", List.of())),
          agent(
              "codex",
              "codex",
              "api.openai.com auth.openai.com chatgpt.com",
              "OPENAI_BASE_URL",
              "OPENAI_API_KEY CODEX_API_KEY CODEX_ACCESS_TOKEN",
              folder(".codex", "CODEX_HOME", "tmp .tmp shell_snapshots")),
          agent(
              "gemini",
              "gemini",
              "generativelanguage.googleapis.com cloudcode-pa.googleapis.com oauth2.googleapis.com",
              "GOOGLE_GEMINI_BASE_URL",
              "GEMINI_API_KEY GOOGLE_API_KEY",
              folder(".gemini", "GEMINI_CLI_HOME/.gemini", "tmp/bin")),
          agent(
              "cursor",
              "cursor-agent",
              "*.cursor.sh cursor.com",
              "",
              "CURSOR_API_KEY",
              folder(".cursor", "", ""),
              folder(".config/cursor", "XDG_CONFIG_HOME/cursor", "")),
          agent(
              "copilot",
              "copilot",
              "github.com api.github.com *.githubcopilot.com copilot-proxy.githubusercontent.com",
              "COPILOT_PROVIDER_BASE_URL",
              "COPILOT_GITHUB_TOKEN COPILOT_PROVIDER_API_KEY",
              folder(".copilot", "COPILOT_HOME", "pkg")),
          agent(
              "pi",
              "pi",
              PROVIDER_HOSTS,
              "",
              PROVIDER_KEYS,
              folder(".pi/agent", "PI_CODING_AGENT_DIR", "bin")),
          agent(
              "opencode",
              "opencode",
              "opencode.ai api.opencode.ai models.opencode.ai models.dev" + PROVIDER_HOSTS,
              "",
              "OPENCODE_API_KEY" + PROVIDER_KEYS,
              folder(".config/opencode", "XDG_CONFIG_HOME/opencode", "node_modules"),
              folder(".cache/opencode", "XDG_CACHE_HOME/opencode", "."),
              folder(".local/state/opencode", "XDG_STATE_HOME/opencode", ""),
              folder(".local/share/opencode", "XDG_DATA_HOME/opencode", "bin")),
          agent(
              "droid",
              "droid",
              "api.factory.ai app.factory.ai api.workos.com",
              "",
              "FACTORY_API_KEY",
              folder(".factory", "FACTORY_HOME_OVERRIDE/.factory", "bin")),
          agent(
              "cline",
              "cline",
              "api.cline.bot api.workos.com models.dev" + PROVIDER_HOSTS,
              "",
              "CLINE_API_KEY" + PROVIDER_KEYS,
              folder(".cline", "CLINE_DIR", ""),
              // Its databases hold scheduled tasks, and the chat services that may start one.
              folder(".cline/data", "CLINE_DIR/data", "db locks")),
          agent(
              "qwen",
              "qwen",
              "chat.qwen.ai portal.qwen.ai dashscope.aliyuncs.com dashscope-intl.aliyuncs.com",
              "OPENAI_BASE_URL",
              "DASHSCOPE_API_KEY OPENAI_API_KEY",
              folder(".qwen", "QWEN_HOME", "debug bin")));

  private AgentBaselines() {}

  static List<String> hostsOfKey(String variable) {
    return words(
        switch (variable) {
          case "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN" ->
              "api.anthropic.com mcp-proxy.anthropic.com";
          case "OPENAI_API_KEY", "CODEX_API_KEY", "COPILOT_PROVIDER_API_KEY" -> "api.openai.com";
          case "GEMINI_API_KEY", "GOOGLE_API_KEY" -> "generativelanguage.googleapis.com";
          case "OPENROUTER_API_KEY" -> "openrouter.ai";
          case "OPENCODE_API_KEY" -> "opencode.ai api.opencode.ai";
          case "FACTORY_API_KEY" -> "api.factory.ai app.factory.ai";
          case "CLINE_API_KEY" -> "api.cline.bot";
          case "CURSOR_API_KEY" -> "api2.cursor.sh";
          case "DASHSCOPE_API_KEY" -> "dashscope.aliyuncs.com dashscope-intl.aliyuncs.com";
          case "COPILOT_GITHUB_TOKEN" ->
              "api.github.com api.githubcopilot.com api.individual.githubcopilot.com"
                  + " api.business.githubcopilot.com api.enterprise.githubcopilot.com";
          default -> "";
        });
  }

  /**
   * Claude Code clones and pulls lists of plugins by itself, and each changed file would wait for
   * review.
   */
  static List<String> updateSwitches(String agent) {
    return agent.equals("claude")
        ? words("DISABLE_AUTOUPDATER CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL")
        : List.of();
  }

  /**
   * Codex would copy itself into its folder, to run a server that later sessions share. Its older
   * versions reject {@code --no-daemon}, but pass over a setting that they do not know.
   */
  static List<String> options(String agent) {
    return agent.equals("codex") ? words("-c features.daemon_auto_start=false") : List.of();
  }

  private static AgentBaseline agent(
      String name, String program, String hosts, String endpoints, String keys, Place... places) {
    return new AgentBaseline(
        name, program, words(hosts), words(endpoints), words(keys), List.of(places));
  }

  private static Place folder(String usual, String moved, String scratch) {
    return new Place(usual, true, moved, words(scratch));
  }

  private static List<String> words(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" +"));
  }
}
