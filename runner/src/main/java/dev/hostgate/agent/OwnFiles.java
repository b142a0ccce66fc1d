package dev.hostgate.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.cli.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that are wholly hostgate's: slash commands, and pi's extension. */
final class OwnFiles {
  private static final String MARK = "Written by hostgate install, which replaces or removes it.";
  private static final String DESCRIPTION = "Show the status of the hostgate sandbox";
  private static final String RELAY = "Show the user this status as it is, and do nothing else.";
  private static final int MAX_BYTES = 64 << 10;
  private static final Pattern PI_LAUNCHER = Pattern.compile("(?m)^const launcher = (\".*\");$");

  private OwnFiles() {}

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
    String mark = "<!-- " + MARK + " -->\n";
    String described = "description: " + DESCRIPTION + "\n";
    String instruction =
        "Run exactly this command:\n\n    " + status + "\n\n" + RELAY + "\n\n" + mark;
    return switch (agent) {
      case CLAUDE ->
          "---\n"
              + described
              + "allowed-tools: "
              + JsonObject.quote("Bash(" + status + ")")
              + "\ndisable-model-invocation: true\n---\n!`"
              + status
              + "`\n\n"
              + RELAY
              + "\n\n"
              + mark;
      case GEMINI ->
          "# "
              + MARK
              + "\ndescription = "
              + JsonObject.quote(DESCRIPTION)
              + "\nprompt = "
              + JsonObject.quote("!{" + status + "}\n\n" + RELAY)
              + "\n";
      case COPILOT -> "---\nname: hostgate\n" + described + "---\n" + instruction;
      default -> instruction;
    };
  }

  /** Returns the installation that an extension of {@link #piExtension} calls, or null. */
  static @Nullable Installation piInstallation(String extension) throws BadInputException {
    Matcher line = PI_LAUNCHER.matcher(extension);
    String launcher =
        line.find()
            ? JsonObject.parse("{\"path\":" + line.group(1) + "}", "its launcher").string("path")
            : null;
    return launcher == null ? null : new Installation(Path.of(launcher));
  }

  static String piExtension(Installation installation, boolean checkOnly) throws IOException {
    try (InputStream in = Objects.requireNonNull(OwnFiles.class.getResourceAsStream("pi.ts"))) {
      return "// "
          + MARK
          + "\n"
          + "const launcher = "
          + JsonObject.quote(installation.launcher().toString())
          + ";\n"
          + "const options = ["
          + (checkOnly ? JsonObject.quote(HookCommand.CHECK_ONLY) : "")
          + "];\n\n"
          + new String(in.readAllBytes(), UTF_8);
    }
  }
}
