package dev.hostgate.shell.builtin;

import dev.hostgate.script.DownloadTaint;
import dev.hostgate.script.FindingCollector;
import dev.hostgate.script.UnknownInputs;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.interpreter.CallFrame;
import dev.hostgate.shell.interpreter.ExecutionPath;
import dev.hostgate.shell.interpreter.ExitStates;
import dev.hostgate.shell.interpreter.ShellTextRunner;
import dev.hostgate.shell.interpreter.ShellVariables;
import dev.hostgate.shell.interpreter.SimpleCommandCall;
import dev.hostgate.shell.interpreter.SimpleCommands;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.everyday.Which;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The builtins that run other code: eval, source, command, builtin and exec. */
public final class CodeBuiltins {
  private static final OptionTable COMMAND =
      OptionTable.of("-p -v -V", OptionTable.Style.STOP_AT_OPERAND);
  private static final OptionTable EXEC =
      OptionTable.of("-c -l -a=", OptionTable.Style.STOP_AT_OPERAND);

  private CodeBuiltins() {}

  static ExitStates eval(SimpleCommandCall call) {
    ExecutionPath execution = call.execution();
    List<PartialString> words = new ArrayList<>();
    for (PartialString arg : call.argsAfterDashes()) {
      // The elements of name=(…) were quoted for declare; eval reads them as they were expanded.
      boolean array = arg.contains("=" + Assignments.ARRAY);
      words.add(array ? arg.derive(arg.chars().replaceAll("'(\\\\('))?|\0", "$2")) : arg);
    }
    ShellSource source =
        ShellSource.string(
            PartialString.join(" ", words).asOneWord(), execution.frame.source().invokedAs());
    DownloadTaint.check(call, source.text());
    return inThisShell(
        call, execution.frame.enter(execution.span, source, "eval", source.text()), "eval");
  }

  static ExitStates source(SimpleCommandCall call) {
    List<PartialString> args = call.argsAfterDashes();
    if (args.isEmpty()) {
      return ExitStates.failed(call.execution().state);
    }
    PartialString name = args.get(0);
    FileRef onPath = name.contains("/") || !name.isKnown() ? null : call.which(name.chars());
    FileRef file = onPath != null ? onPath : call.file(name);
    FindingCollector survey = call.execution().context.survey;
    if (survey != null) {
      file = UnknownInputs.sourced(call, name, file);
      survey.sourced(file.toString());
      DownloadTaint.check(call, file);
    }
    return source(call, file, args.subList(1, args.size()));
  }

  public static ExitStates source(SimpleCommandCall call, FileRef file, List<PartialString> args) {
    ExecutionPath execution = call.execution();
    PartialString text = file.read();
    if (text == null) {
      call.opaque();
      return ExitStates.either(execution.state);
    }
    if (!text.isKnown() && text.source().startsWith("the file " + file + ",")) {
      call.unresolved("it reads " + text.source());
    }
    if (!args.isEmpty()) {
      ValueTable<VariableBinding> positionals =
          ValueTable.<VariableBinding>empty()
              .with(ShellVariables.POSITIONALS, VariableBinding.of(ArrayElements.of(args)));
      execution.state =
          execution.state.with(
              execution.state.scope().push(VariableScope.Kind.TEMPORARY, positionals));
      execution.onExit(state -> state.with(state.scope().pop()));
    }
    PartialString written = call.argsAfterDashes().get(0);
    CallFrame frame =
        execution.frame.enter(
            execution.span, ShellSource.script(text, file.toString(), written), null, text);
    frame = frame.function() == null ? frame.inFunction("source") : frame;
    return inThisShell(call, frame, "the sourced " + file).returned();
  }

  /** Runs text in the current shell, where code that is not known may set any variable. */
  private static ExitStates inThisShell(SimpleCommandCall call, CallFrame frame, String what) {
    ExecutionPath execution = call.execution();
    PartialString text = frame.source().text();
    if (ShellTextRunner.holdsUnknownCode(text)) {
      execution.variables().doubt(what);
      if (text.chars().strip().length() == 1) {
        call.opaque();
        call.printUnknown();
        return ExitStates.either(execution.state);
      }
    }
    ShellState state = execution.state;
    return ShellTextRunner.unlessRecursive(
        execution,
        text,
        state,
        what + " runs itself",
        () -> ShellTextRunner.runText(execution, call.program(), frame, state, true));
  }

  static ExitStates command(SimpleCommandCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = COMMAND.parse(call.args());
    List<PartialString> operands = options.operands();
    if (options.has("-v") && operands.size() == 1 && operands.get(0).isKnown()) {
      if (execution.streams().isCaptured("1")) {
        Which.print(call, operands.get(0));
      }
    } else if (options.has("-v", "-V")) {
      call.printUnknown();
    } else if (!operands.isEmpty()) {
      return inner(
          execution,
          () -> SimpleCommands.withoutFunctions(new SimpleCommandCall(execution, operands)));
    }
    return ExitStates.either(execution.state);
  }

  static ExitStates type(SimpleCommandCall call) {
    List<PartialString> args = call.args();
    boolean path = args.size() == 2 && (args.get(0).is("-p") || args.get(0).is("-P"));
    if (path && args.get(1).isKnown() && call.execution().streams().isCaptured("1")) {
      Which.print(call, args.get(1));
    } else {
      call.printUnknown();
    }
    return ExitStates.either(call.execution().state);
  }

  static ExitStates builtin(SimpleCommandCall call) {
    ExecutionPath execution = call.execution();
    List<PartialString> argv = call.argsAfterDashes();
    return argv.isEmpty()
        ? ExitStates.ok(execution.state)
        : inner(
            execution,
            () -> SimpleCommands.withoutFunctions(new SimpleCommandCall(execution, argv)));
  }

  private static ExitStates inner(ExecutionPath execution, Supplier<ExitStates> command) {
    return execution.context.interpreter.nested(
        execution.frame, execution.span, execution.state, 1, command);
  }

  static ExitStates exec(SimpleCommandCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = EXEC.parse(call.args());
    List<PartialString> argv = options.operands();
    if (argv.isEmpty()) {
      return ExitStates.ok(execution.state);
    }
    ChildLaunch launch = call.launch(argv);
    if (options.has("-c")) {
      launch.clearEnv();
    }
    launch.exec();
    ExitStates replaced = ExitStates.jump(ExitStates.Target.EXIT, 0, execution.state);
    boolean mayGoOn =
        execution.option("execfail") || argv.get(0).maySplit() || options.isDoubtful();
    return mayGoOn ? replaced.join(ExitStates.either(execution.state)) : replaced;
  }
}
