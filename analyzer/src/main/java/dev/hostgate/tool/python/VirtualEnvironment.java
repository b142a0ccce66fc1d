package dev.hostgate.tool.python;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a program the way {@code uv run} and similar commands do. */
public final class VirtualEnvironment {
  private VirtualEnvironment() {}

  /** Prepares {@code argv} with the project's .venv activated, if it has one. */
  static ChildLaunch launch(ToolCall call, FileRef project, List<PartialString> argv) {
    FileRef environment = project.resolve(".venv");
    boolean present = project.path().isKnown() && environment.exists();
    return launchIn(call, present ? environment : null, argv);
  }

  /** Prepares {@code argv} with an environment activated, or as it is if that is null. */
  public static ChildLaunch launchIn(
      ToolCall call, @Nullable FileRef environment, List<PartialString> argv) {
    ChildLaunch launch = call.launch(argv);
    PartialString path = call.env("PATH");
    if (path != null && environment != null) {
      launch.env("VIRTUAL_ENV", environment.path());
      launch.env("PATH", environment.resolve("bin").path().plus(":").plus(path));
    }
    return launch;
  }

  /** Returns the environment in whose {@code bin} folder a program lies, or null. */
  public static @Nullable FileRef around(@Nullable FileRef program) {
    FileRef bin = program == null ? null : program.parent();
    FileRef top = bin == null ? null : bin.parent();
    return top != null
            && (top.resolve("pyvenv.cfg").exists() || top.resolve("bin/activate").exists())
        ? top
        : null;
  }

  /** Runs the program of a package that was fetched for the purpose, such as {@code ruff@1.0}. */
  static void runTool(ToolCall call, List<PartialString> argv) {
    PartialString tool = argv.get(0);
    call.opaque();
    if (tool.isKnown()
        && !tool.contains("/")
        && !RequirementResolver.nameOf(tool.chars()).isEmpty()) {
      int end = CharMatcher.anyOf("@=<>~![ ").indexIn(tool.chars());
      List<PartialString> command = new ArrayList<>(argv);
      command.set(0, end < 0 ? tool : tool.substring(0, end));
      call.launch(command).run();
    }
  }

  /** Runs a script that a manifest defines as a line of shell, with more arguments. */
  static void runScript(ToolCall call, DocumentNode script, List<PartialString> args) {
    List<PartialString> parameters = new ArrayList<>(args);
    parameters.add(0, PartialString.of("sh"));
    call.shell(PartialString.of(script.textOr("").strip() + " \"$@\""), parameters)
        .via("script in " + script.origin())
        .run();
  }
}
