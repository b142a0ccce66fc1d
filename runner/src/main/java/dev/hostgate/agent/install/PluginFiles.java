package dev.hostgate.agent.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentCatalog;
import dev.hostgate.agent.HookOptions;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.format.AgentTemplate;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.call.BadInputException;
import dev.hostgate.document.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that hostgate writes in full: slash commands and plugins. */
final class PluginFiles {
  private static final String MARK = "Written by hostgate install, which replaces or removes it.";

  /** The plugins of earlier releases lack this line, and pass on only the shell's calls. */
  private static final String EVERY_TOOL = "// It hands the calls of every tool to hostgate.\n";

  private static final int MAX_BYTES = 64 << 10;
  private static final Pattern LAUNCHER = Pattern.compile("(?m)^const launcher = (\".*\");$");

  private PluginFiles() {}

  static boolean isOwn(Path file) throws IOException {
    return Files.isRegularFile(file)
        && Files.size(file) < MAX_BYTES
        && Files.readString(file, ISO_8859_1).contains(MARK);
  }

  static boolean mayWrite(Path file) throws IOException {
    return !Files.exists(file, LinkOption.NOFOLLOW_LINKS) || isOwn(file);
  }

  static String slashCommand(Agent agent, Installation installation) {
    String status = installation.statusCommand();
    String quoted = JsonWriter.quote(status);
    return AgentTemplate.text(
        String.join("\n", agent.data("slashCommand", "lines").texts()) + "\n",
        Map.of(
            "$mark",
            MARK,
            "$description",
            "Show the status of the hostgate sandbox",
            "$relay",
            "Show the user this status as it is, and do nothing else.",
            "$status",
            status,
            "$escapedStatus",
            quoted.substring(1, quoted.length() - 1)));
  }

  static String plugin(Agent agent, Installation installation, boolean checkOnly) {
    return "// %s\n%sconst launcher = %s;\nconst options = [%s];\n\n%s\n%s"
        .formatted(
            MARK,
            EVERY_TOOL,
            JsonWriter.quote(installation.launcher().toString()),
            checkOnly ? JsonWriter.quote(HookOptions.CHECK_ONLY) : "",
            AgentCatalog.resource("plugin.js"),
            AgentCatalog.resource(agent.data("hook", "plugin").textOr("")));
  }

  /** Returns the installation that a {@link #plugin} calls, or null. */
  static @Nullable Installation installationOf(String plugin) throws BadInputException {
    Matcher line = LAUNCHER.matcher(plugin);
    String launcher =
        line.find()
            ? RawJsonObject.parse("{\"path\":" + line.group(1) + "}", "its launcher").string("path")
            : null;
    return launcher == null ? null : new Installation(Path.of(launcher));
  }

  static boolean coversEveryTool(String plugin) {
    return plugin.contains(EVERY_TOOL);
  }
}
