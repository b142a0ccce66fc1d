package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the hooks, helpers and MCP servers of an agent's settings, and never its permissions. */
final class AgentSettingsReader {
  private static final List<String> HELPERS =
      List.of("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "otelHeadersHelper");
  private static final List<String> COMMAND_HOLDERS =
      List.of("hooks", "statusLine", "fileSuggestion");
  private static final List<String> SERVER_LISTS =
      List.of("mcpServers", "mcp_servers", "mcp-servers", "servers", "mcp");

  /** Agents replace these in a server's entry; a bare {@code $NAME} is left to a shell. */
  private static final Pattern VARIABLE =
      Pattern.compile("\\$?\\{(?:env|input|file):[^}]*+}|\\$\\{[^}]*+}");

  private final AutomationFile automation;
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final IdentityHashMap<DocumentNode, Boolean> seen = new IdentityHashMap<>();
  private final String project;

  private AgentSettingsReader(AutomationFile automation, DocumentNode settings) {
    this.automation = automation;
    project = automation.folder().replaceFirst("(?:/\\.[^/]++(?:/[^.][^/]*+)*+|/hooks)$", "");
    for (String name :
        List.of(
            "CLAUDE_PROJECT_DIR",
            "CLAUDE_PLUGIN_ROOT",
            "GEMINI_PROJECT_DIR",
            "extensionPath",
            "workspaceFolder")) {
      variables.put(name, project);
    }
    settings.get("env").entries().forEach((name, value) -> variables.put(name, value.textOr("")));
  }

  static void read(AutomationFile automation, DocumentNode settings) {
    AgentSettingsReader reader = new AgentSettingsReader(automation, settings);
    for (String key : HELPERS) {
      reader.command(settings, settings.get(key));
    }
    for (String key : COMMAND_HOLDERS) {
      reader.hooks(settings.get(key));
    }
    for (String key : SERVER_LISTS) {
      settings.get(key).entries().values().forEach(reader::server);
    }
    settings.get("mcp", "servers").entries().values().forEach(reader::server);
    if (automation.path().endsWith("mcp.json")) {
      // A plugin may list its servers without a key around them.
      settings.entries().values().forEach(reader::server);
    }
    reader.program(DocumentNode.MISSING, settings.get("notify").snippets());
    if (automation.path().endsWith("gemini-extension.json")) {
      automation.include("commands/**.toml", FileKind.GEMINI_COMMAND);
    }
  }

  /** Agents nest their hooks differently, but each hook is an object with a command. */
  private void hooks(DocumentNode node) {
    if (seen.put(node, true) != null) {
      return;
    }
    if (node.has("args")) {
      server(node);
    } else {
      command(node, node.get("command"));
      command(node, node.get("bash"));
      url("an HTTP hook", node.get("url"));
    }
    node.entries().values().forEach(this::hooks);
    node.listItems().forEach(this::hooks);
  }

  private void command(DocumentNode owner, DocumentNode command) {
    if (command.snippet() == null) {
      return;
    }
    automation.addBlock(owner.keyStart(), owner.end());
    automation.add(
        owner.textOf("shell").equals("powershell")
            ? automation.commandsInOtherShell(setup(owner), command.snippet())
            : List.of(EmbeddedScript.isolated(setup(owner), command.snippet())));
  }

  private void server(DocumentNode server) {
    List<Snippet> argv = new ArrayList<>(server.get("command").snippets());
    boolean whole = argv.size() == 1 && server.get("args").snippets().isEmpty();
    if (whole && argv.get(0).chars().contains(" ")) {
      command(server, server.get("command"));
    } else if (!argv.isEmpty()) {
      argv.addAll(server.get("args").snippets());
      program(server, argv);
    }
    command(server, server.get("headersHelper"));
    for (String key : List.of("url", "httpUrl", "serverUrl")) {
      url("an MCP server's client", server.get(key));
    }
  }

  private void program(DocumentNode owner, List<Snippet> argv) {
    if (!argv.isEmpty()) {
      automation.addBlock(owner.keyStart(), owner.end());
      automation.add(
          EmbeddedScript.program(setup(owner), argv.stream().map(this::expand).toList()));
    }
  }

  private void url(String label, DocumentNode url) {
    if (url.snippet() != null) {
      automation.add(EmbeddedScript.fetch(label, url.snippet().offset(0), expand(url.snippet())));
    }
  }

  private String setup(DocumentNode owner) {
    Map<String, String> all = new LinkedHashMap<>(variables);
    for (String key : List.of("env", "environment")) {
      for (Map.Entry<String, DocumentNode> entry : owner.get(key).entries().entrySet()) {
        Snippet value = entry.getValue().snippet();
        all.put(entry.getKey(), value == null ? "" : expand(value).chars());
      }
    }
    Snippet cwd = owner.get("cwd").snippet();
    return ShellTexts.cd(project)
        + (cwd == null ? "" : ShellTexts.cd(expand(cwd).chars()))
        + ShellTexts.exports(all);
  }

  private Snippet expand(Snippet text) {
    return text.replace(
        VARIABLE,
        use ->
            use.group().matches("\\$\\{\\w++(?::-.*)?}")
                ? Interpolation.expand(use.group(), variables)
                : ShellTexts.HOLE);
  }
}
