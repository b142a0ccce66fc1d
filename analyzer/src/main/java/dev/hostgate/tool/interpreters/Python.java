package dev.hostgate.tool.interpreters;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.code.CodeReader;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.python.VirtualEnvironment;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Python. Of the modules that {@code -m} runs, the entry lists those that are {@code offline}, and
 * those that are {@code programs} with a model of their own.
 */
public final class Python implements ToolModel {
  private static final OptionTable VENV = ToolTables.options("interpreters/python", "venv");

  private final Set<String> offline;
  private final Set<String> programs;

  public Python(DocumentNode entry) {
    this.offline = Set.copyOf(entry.get("offline").texts());
    this.programs = Set.copyOf(entry.get("programs").texts());
  }

  /** The options are read here because {@code -c} and {@code -m} end them. */
  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    int next = 0;
    while (next < args.size() && isOption(args.get(next))) {
      PartialString arg = args.get(next++);
      int at = StringUtils.indexOfAny(arg.chars(), "cmWXVh?");
      if (arg.is("--version") || arg.startsWith("--help")) {
        return;
      } else if (!arg.startsWith("-")) {
        call.opaque();
      } else if (arg.startsWith("--")) {
        next += arg.is("--check-hash-based-pycs") ? 1 : 0;
      } else if (at >= 0) {
        char option = arg.chars().charAt(at);
        boolean attached = at + 1 < arg.length();
        if ("Vh?".indexOf(option) >= 0 || (!attached && next == args.size())) {
          return;
        }
        PartialString value = attached ? arg.substring(at + 1) : args.get(next++);
        if (option == 'c' || option == 'm') {
          run(call, option, value, args.subList(next, args.size()));
          return;
        }
      }
    }
    runScript(call, args.subList(Math.min(next, args.size()), args.size()));
  }

  /** An installed program's own script, as in {@code python /usr/bin/pip}, is that program. */
  private void runScript(ToolCall call, List<PartialString> operands) {
    String path = operands.isEmpty() ? "" : operands.get(0).chars();
    if (programs.contains(
        StringUtils.stripEnd(StringUtils.substringAfterLast(path, "bin/"), "0123456789."))) {
      call.launch(operands).exec();
    } else {
      read(call, InterpreterInput.ofOperands(call, operands));
      UnknownProgram.reportArguments(call, operands);
    }
  }

  private static void read(ToolCall call, InterpreterInput code) {
    code.readWith(call, new CodeReader(call, CodeLanguage.PYTHON, code.args()));
  }

  private static boolean isOption(PartialString arg) {
    return arg.startsWith("-") ? !arg.is("-") : arg.maySplit() && arg.length() == 1;
  }

  private void run(ToolCall call, char option, PartialString value, List<PartialString> args) {
    String module = value.chars().replaceFirst("\\.__main__$", "");
    if (option == 'c') {
      read(call, new InterpreterInput(value, null, args));
      UnknownProgram.reportArguments(call, args);
    } else if (module.equals("venv")) {
      makeEnvironments(call, VENV.parse(args));
    } else if (programs.contains(module)) {
      List<PartialString> argv =
          PartialString.listOf(module.equals("build") ? "pyproject-build" : module);
      argv.addAll(args);
      VirtualEnvironment.launchIn(call, VirtualEnvironment.around(call.executable()), argv).exec();
    } else if (module.equals("timeit")) {
      read(call, new InterpreterInput(PartialString.join("\n", args), null, List.of()));
    } else if (!offline.contains(module)) {
      new CodeReader(call, CodeLanguage.PYTHON, args).runModule(module);
      UnknownProgram.reportArguments(call, args);
    }
  }

  private static void makeEnvironments(ToolCall call, ParsedOptions options) {
    if (options.has("--help")) {
      return;
    }
    for (PartialString name : options.operands()) {
      FileRef folder = call.file(name);
      FileRef activate = folder.resolve("bin/activate");
      if (!activate.exists()) {
        folder.makeDirectory();
        folder.resolve("bin").makeDirectory();
        activate.write(
            PartialString.of("export VIRTUAL_ENV=")
                .plus(ArgumentQuoting.quote(folder.path()))
                .plus(
                    "\nexport PATH=\"$VIRTUAL_ENV/bin:$PATH\"\ndeactivate() { unset VIRTUAL_ENV; }\n"));
      }
    }
    if (options.has("--upgrade-deps")) {
      call.launch(PartialString.listOf("pip", "install", "--upgrade", "pip"))
          .via("venv --upgrade-deps")
          .run();
    }
  }
}
