package dev.hostgate.tool.code;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.EvaluationEndedException;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * Reports the hosts that a program's code contacts, as far as they can be seen.
 *
 * <p>The code is parsed, and evaluated from its entry point with the values that are known:
 * constants, the environment, arguments and small data files. Local imports and the functions that
 * are called are followed. A call that the {@link CallTable} lists as a network call gives a host,
 * and a program that the code starts is analysed like any other. All this is a guess, so the code
 * is always reported as opaque too. A reader runs one program.
 */
public final class CodeReader {
  private final EvaluationContext execution;
  private List<PartialString> preloads = List.of();

  /** Prepares to read code that gets {@code args} after its own name. */
  public CodeReader(ToolCall call, CodeLanguage language, List<PartialString> args) {
    call.opaque();
    this.execution = new EvaluationContext(call, language, args);
  }

  /** Names modules that are loaded first, as by {@code node --require}. */
  @CanIgnoreReturnValue
  public CodeReader preloading(List<PartialString> modules) {
    preloads = modules;
    return this;
  }

  /** Adds the variables of a {@code .env} file that are not set already. */
  @CanIgnoreReturnValue
  public CodeReader withVariables(FileRef file) {
    execution.environment.load(file, false);
    return this;
  }

  /** Runs code from the command. It starts no framework, so no handler of a route is run. */
  public void runInline(PartialString code) {
    if (execution.files.admits(code)) {
      run(() -> execution.modules.runInline(code.chars()), false);
    }
  }

  /** Runs a script, or the package in a folder. Go takes several files as one program. */
  public void runFiles(List<FileRef> files) {
    if (execution.files.hasRoom()
        && !files.isEmpty()
        && files.stream().allMatch(file -> file.path().isKnown())) {
      run(() -> execution.modules.runMain(files), true);
    }
  }

  /** Runs a module by its name, as {@code python -m} does. */
  public void runModule(String name) {
    run(() -> execution.modules.runMain(name), true);
  }

  private void run(Runnable main, boolean withHandlers) {
    try {
      LexicalScope commandLine = new LexicalScope(FieldMap.object(), null, null);
      preloads.forEach(name -> execution.modules.load(name.chars(), null, commandLine));
      main.run();
      if (withHandlers) {
        execution.handlers.run();
      }
    } catch (EvaluationEndedException ended) {
      // The rest of the code is only opaque.
      execution.call.opaque();
    }
    execution.subprocesses.launchAll();
  }
}
