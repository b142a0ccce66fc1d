package dev.hostgate.shell.interpreter;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.net.Endpoint;
import dev.hostgate.shell.builtin.BuiltinTable;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.files.SearchPath;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.tool.shells.ShellModel;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program: through its model if it has one, by its text if it is a script, and otherwise as
 * opaque code.
 */
final class ProgramRunner {
  private ProgramRunner() {}

  static ExitStates run(SimpleCommandCall call) {
    ExecutionPath execution = call.execution();
    String name = call.program();
    if (name.isEmpty()) {
      return ExitStates.failed(execution.state);
    }
    execution.context.handlers.commands().programStarting(call);
    PartialString file = locate(call);
    boolean own = file != null && isLocalFile(execution, file);
    if (own || (file == null && new SearchPath(execution).hasUnknownFolder())) {
      // A script that is followed is not opaque, unless it has the name of a known program and may
      // behave differently.
      if (!own || ToolCatalog.find(name) != null || BuiltinTable.isAlsoProgram(name)) {
        call.opaque();
      }
    }
    boolean taught = reportConfiguredHosts(call);
    ToolModel model = ToolCatalog.find(name);
    if (model != null) {
      execution.context.budget.steps(model.readsArguments() ? 4 : 0);
      model.analyse(call);
      if (own && file != null && !ToolCatalog.coversScript(name)) {
        runScript(call, file, true);
      }
    } else if (!own && BuiltinTable.isAlsoProgram(name)) {
      BuiltinTable.run(name, call);
      call.print(PartialString.EMPTY);
    } else if (file == null || !runScript(call, file, false)) {
      unknown(call, own && taught);
    }
    call.finish();
    return ExitStates.either(execution.state);
  }

  private static void unknown(SimpleCommandCall call, boolean despiteTeaching) {
    ExecutionPath execution = call.execution();
    if (despiteTeaching) {
      execution.reportOpaque(call.invokedAs().toString());
    }
    call.opaque();
    UnknownProgram.reportArguments(call, call.args());
    execution.context.handlers.commands().unknownProgram(call);
    // A first word that is not known may be nothing, or a wrapper such as sudo.
    if (!call.invokedAs().isKnown()
        && !call.args().isEmpty()
        && ToolCatalog.find(call.args().get(0).chars()) != null) {
      call.launch(call.args()).run();
    }
    ShellFunction handler =
        FunctionCalls.find(execution, PartialString.of("command_not_found_handle"));
    if (handler != null) {
      List<PartialString> argv =
          new ArrayList<>(List.of(PartialString.of("command_not_found_handle"), call.invokedAs()));
      argv.addAll(call.args());
      var before = execution.state;
      var after =
          execution
              .runOnce(() -> FunctionCalls.call(new SimpleCommandCall(execution, argv), handler))
              .end();
      execution.state =
          after == null ? before : before.with(before.effects().merge(after.effects(), false));
    }
  }

  /** Returns the file that runs, unless it is a system program that was found by its name. */
  private static @Nullable PartialString locate(SimpleCommandCall call) {
    ExecutionPath execution = call.execution();
    if (call.invokedAs().contains("/") || !call.invokedAs().isKnown()) {
      return new FileOverlay(execution).absolute(call.invokedAs());
    }
    String found = new SearchPath(execution).findLocal(call.program());
    return found == null ? null : PartialString.of(found);
  }

  /** Tells whether a file is, or may be, the project's or the command's own work. */
  private static boolean isLocalFile(ExecutionPath execution, PartialString file) {
    return !file.isKnown()
        || execution.context.disk.isInProject(file.chars())
        || new FileOverlay(execution).isWritten(file.chars());
  }

  /** Starts a script as the kernel does, and tells whether the file was one. */
  private static boolean runScript(SimpleCommandCall call, PartialString file, boolean onlyShell) {
    ExecutionPath execution = call.execution();
    WrittenContent content = new FileOverlay(execution).content(file, false);
    if (content instanceof WrittenContent.Outdated outdated) {
      call.opaque();
      content = outdated.old();
    }
    String head =
        content instanceof WrittenContent.OnDisk onDisk
            ? execution.context.disk.head(onDisk.path())
            : new FileOverlay(execution).text(content).chars();
    int newline = head.indexOf('\n');
    PartialString line = PartialString.of(newline < 0 ? head : head.substring(0, newline));
    if (!FileOverlay.isData(content)
        || line.contains("\0")
        || (!line.isKnown() && head.length() == 1)) {
      return false;
    }
    List<PartialString> argv = PartialString.listOf("/bin/bash");
    if (line.startsWith("#!")) {
      // Linux passes all that follows the interpreter as one argument.
      Splitter words =
          Splitter.on(CharMatcher.anyOf(" \t")).omitEmptyStrings().trimResults().limit(2);
      argv =
          PartialString.listOf(words.splitToList(line.chars().substring(2)).toArray(String[]::new));
    }
    if (argv.isEmpty() || (onlyShell && !namesShell(argv))) {
      return false;
    }
    argv.add(call.invokedAs().contains("/") ? call.invokedAs() : file);
    argv.addAll(call.args());
    if (namesShell(argv.subList(0, Math.min(2, argv.size())))) {
      call.launch(argv).exec();
    } else {
      call.launch(argv).delegate();
    }
    return true;
  }

  private static boolean namesShell(List<PartialString> interpreter) {
    for (PartialString part : interpreter) {
      for (PartialString word : part.split(' ')) {
        if (ToolCatalog.find(DiskSnapshot.name(word.chars())) instanceof ShellModel) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Reports the hosts of the {@code network.commands} entries that match, and tells if any does.
   */
  private static boolean reportConfiguredHosts(SimpleCommandCall call) {
    boolean matched = false;
    for (TaughtCommand taught : call.execution().context.taught) {
      String rest = call.args().isEmpty() ? "" : " " + PartialString.join(" ", call.args()).chars();
      call.execution().context.budget.characters(rest.length() * taught.match().length());
      if (matches(taught.match(), call.program() + rest)
          || matches(taught.match(), call.invokedAs().chars() + rest)) {
        matched = true;
        for (Endpoint host : taught.hosts()) {
          call.contact(
              PartialString.of(host.host()), host.port(), "network.commands in " + taught.origin());
        }
      }
    }
    if (matched && call.args().stream().allMatch(PartialString::isKnown)) {
      call.markTaught();
    }
    return matched;
  }

  private static boolean matches(String pattern, String command) {
    return Wildcards.matches(pattern, command)
        || (pattern.endsWith(" *")
            && Wildcards.matches(pattern.substring(0, pattern.length() - 2), command));
  }
}
