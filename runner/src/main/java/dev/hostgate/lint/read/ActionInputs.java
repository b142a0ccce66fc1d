package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The inputs that well-known GitHub actions run as commands. */
final class ActionInputs {
  /** By action, or by owner, the inputs in the order in which they run. */
  private static final Map<String, String> COMMANDS =
      Map.ofEntries(
          Map.entry("actions/github-script", "script"),
          Map.entry("addnab/docker-run-action", "run"),
          Map.entry("appleboy/ssh-action", "script"),
          Map.entry("azure/cli", "inlineScript"),
          Map.entry("changesets/action", "version publish"),
          Map.entry("cloudflare/wrangler-action", "preCommands postCommands"),
          Map.entry("coactions/setup-xvfb", "run"),
          Map.entry("cross-platform-actions/action", "run"),
          Map.entry("cypress-io/github-action", "install-command build start command"),
          Map.entry("devcontainers/ci", "runCmd"),
          Map.entry("gabrielbb/xvfb-action", "run"),
          Map.entry("maus007/docker-run-action-fork", "run"),
          Map.entry("nick-fields/retry", "command on_retry_command new_command_on_retry"),
          Map.entry("nick-invision/retry", "command on_retry_command new_command_on_retry"),
          Map.entry("pyo3/maturin-action", "before-script-linux"),
          Map.entry("reactivecircus/android-emulator-runner", "pre-emulator-launch-script script"),
          Map.entry("uraimo/run-on-arch-action", "setup install run"),
          Map.entry("vmactions", "prepare run"),
          Map.entry("wandalen/wretry.action", "command"));

  private ActionInputs() {}

  /** Returns the inputs of a step's {@code uses} that hold code. */
  static List<String> commands(String uses) {
    String action = name(uses);
    String inputs = COMMANDS.getOrDefault(StringUtils.substringBefore(action, '/'), "");
    return Splitter.on(' ').omitEmptyStrings().splitToList(COMMANDS.getOrDefault(action, inputs));
  }

  /** Returns the shell that an action gives its code to, or "" for the runner's. */
  static String shell(String uses, DocumentNode with) {
    return name(uses).equals("actions/github-script") ? "node" : with.textOf("shell");
  }

  private static String name(String uses) {
    String path = Ascii.toLowerCase(StringUtils.substringBefore(uses, '@'));
    int third = StringUtils.ordinalIndexOf(path, "/", 2);
    return third < 0 ? path : path.substring(0, third);
  }
}
