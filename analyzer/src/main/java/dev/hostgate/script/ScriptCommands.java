package dev.hostgate.script;

import com.google.common.base.CharMatcher;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.execution.CommandHandler;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.tool.api.ShellStart;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a script's commands as their author meant them, and follows downloads through them. */
final class ScriptCommands implements CommandHandler {
  private final CommandsInProgress inProgress;
  private final DownloadTaint downloads;
  private final DetailLevel detail;
  private final Map<PartialString, CallFrame.CallSite> whereTrapsWereSet = new HashMap<>();

  ScriptCommands(CommandsInProgress inProgress, DownloadTaint downloads, DetailLevel detail) {
    this.inProgress = inProgress;
    this.downloads = downloads;
    this.detail = detail;
  }

  @Override
  public String textToParse(PartialString code) {
    return UnknownInputs.withArrayNames(code);
  }

  @Override
  public Script parse(String text) {
    detail.reading(text);
    return LargeLibraries.parse(text);
  }

  @Override
  public void adjustWords(List<PartialString> argv) {
    argv.replaceAll(UnknownInputs::inUrl);
  }

  @Override
  public void enteredCommand(ExecutionPath execution, List<PartialString> argv) {
    inProgress.enter(execution, argv);
  }

  @Override
  public void leftCommand() {
    inProgress.leave();
  }

  @Override
  public void unknownProgram(ShellCall call) {
    if (mayMatchTool(call)) {
      call.unresolved("its name is a pattern, which may match a network tool on the machine");
    }
    if (call.program().contains("_") || call.program().contains("::")) {
      // The name suggests a function from a missing file, which may set its caller's local
      // variables.
      call.execution().variables().replaceUnsetLocals(ScriptVariables.FROM_CALLER);
    }
  }

  /** The machine's own files are not seen, so a glob for one of its programs stays unexpanded. */
  private static boolean mayMatchTool(ShellCall call) {
    String name = call.program();
    if (!call.invokedAs().startsWith("/")
        || !ShellPattern.hasWildcards(name)
        || CharMatcher.inRange('a', 'z').matchesNoneOf(name)) {
      return false;
    }
    return FunctionSummary.anyTool(
        ShellPattern.compile(name, call.execution().context.budget::characters)::matches);
  }

  @Override
  public @Nullable PartialString output(ShellCall call, boolean usedNetwork) {
    return new DescriptorStreams(call.execution()).isCaptured("1")
        ? DownloadTaint.output(call, usedNetwork)
        : null;
  }

  @Override
  public void shellStarting(ShellCall call, ShellStart start) {
    if (start.command() != null) {
      downloads.check(call, start.command());
    } else {
      downloads.check(call, start.script() == null ? call.stdin() : call.file(start.script()));
    }
  }

  @Override
  public void runsCode(ShellCall call, PartialString code) {
    downloads.check(call, code);
  }

  @Override
  public void trapSet(ExecutionPath execution, PartialString action) {
    whereTrapsWereSet.put(
        action, new CallFrame.CallSite(execution.frame, execution.span, null, null));
  }

  /** Places a trap's action at the command that set it, and not wherever it may fire. */
  @Override
  public CallFrame trapFrame(CallFrame fired) {
    CallFrame.CallSite set = whereTrapsWereSet.get(fired.source().text());
    CallFrame.CallSite entry = fired.callSite();
    return set == null || entry == null
        ? fired
        : fired.withCallSite(new CallFrame.CallSite(set.caller(), set.span(), entry.step(), null));
  }
}
