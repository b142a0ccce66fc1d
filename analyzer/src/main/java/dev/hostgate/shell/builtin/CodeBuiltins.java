package dev.hostgate.shell.builtin;

import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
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

/** The builtins that run other code: eval, source, command, builtin and exec. */
public final class CodeBuiltins {
  private static final OptionTable COMMAND =
      OptionTable.of("-p -v -V", OptionTable.Style.STOP_AT_OPERAND);
  private static final OptionTable EXEC =
      OptionTable.of("-c -l -a=", OptionTable.Style.STOP_AT_OPERAND);

  private CodeBuiltins() {}

  static ExitStates eval(ShellCall call) {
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
    execution.context.handlers.commands().runsCode(call, source.text());
    return inThisShell(
        call, execution.frame.enter(execution.span, source, "eval", source.text()), "eval");
  }

  static ExitStates source(ShellCall call) {
    List<PartialString> args = call.argsAfterDashes();
    if (args.isEmpty()) {
      return ExitStates.failed(call.execution().state);
    }
    PartialString name = args.get(0);
    FileRef onPath = name.contains("/") || !name.isKnown() ? null : call.which(name.chars());
    FileRef found = onPath != null ? onPath : call.file(name);
    FileRef file = call.execution().context.handlers.files().sourced(call, name, found);
    return source(call, file, args.subList(1, args.size()));
  }

  public static ExitStates source(ShellCall call, FileRef file, List<PartialString> args) {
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
  private static ExitStates inThisShell(ShellCall call, CallFrame frame, String what) {
    ExecutionPath execution = call.execution();
    PartialString text = frame.source().text();
    if (text.mayHoldCommands()) {
      execution.variables().noteUnknownAssignments(what);
      if (text.chars().strip().length() == 1) {
        call.opaque();
        call.printUnknown();
        return ExitStates.either(execution.state);
      }
    }
    ShellState state = execution.state;
    return execution.context.nesting.unlessRecursive(
        execution,
        text,
        state,
        what + " runs itself",
        () -> execution.context.interpreter.runText(execution, call.program(), frame, state));
  }

  static ExitStates command(ShellCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = COMMAND.parse(call.args());
    List<PartialString> operands = options.operands();
    if (options.has("-v") && operands.size() == 1 && operands.get(0).isKnown()) {
      if (new DescriptorStreams(execution).isCaptured("1")) {
        Which.print(call, operands.get(0));
      }
    } else if (options.has("-v", "-V")) {
      call.printUnknown();
    } else if (!operands.isEmpty()) {
      return withoutFunctions(execution, operands);
    }
    return ExitStates.either(execution.state);
  }

  static ExitStates type(ShellCall call) {
    List<PartialString> args = call.args();
    boolean path = args.size() == 2 && (args.get(0).is("-p") || args.get(0).is("-P"));
    if (path && args.get(1).isKnown() && new DescriptorStreams(call.execution()).isCaptured("1")) {
      Which.print(call, args.get(1));
    } else {
      call.printUnknown();
    }
    return ExitStates.either(call.execution().state);
  }

  static ExitStates builtin(ShellCall call) {
    ExecutionPath execution = call.execution();
    List<PartialString> argv = call.argsAfterDashes();
    return argv.isEmpty() ? ExitStates.ok(execution.state) : withoutFunctions(execution, argv);
  }

  private static ExitStates withoutFunctions(ExecutionPath execution, List<PartialString> argv) {
    AnalysisContext context = execution.context;
    return context.nesting.nested(
        execution.frame,
        execution.span,
        execution.state,
        1,
        () -> context.interpreter.runWithoutFunctions(execution, argv));
  }

  static ExitStates exec(ShellCall call) {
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
