package dev.hostgate.shell.interpreter;

import dev.hostgate.net.Url;
import dev.hostgate.shell.execution.ContactFindings;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.files.OverlayFileRef;
import dev.hostgate.shell.files.SearchPath;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ShellStart;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.KeyUse;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expanded simple command in its {@link ExecutionPath}, as a model or a builtin is given it. */
public final class SimpleCommandCall implements ShellCall {
  private static final int MAX_GUESSED_CALLS = 3;

  private final ExecutionPath execution;
  private final PartialString invokedAs;
  private final List<PartialString> args;

  private boolean printed;
  private boolean contacted;
  private boolean readEnvironment;
  private boolean readHostVariable;

  /**
   * Whether {@code network.commands} says where this command goes. The model's unresolved and
   * opaque findings are then dropped.
   */
  private boolean taught;

  public SimpleCommandCall(ExecutionPath execution, List<PartialString> argv) {
    this.execution = execution;
    this.invokedAs = argv.get(0);
    this.args = List.copyOf(argv.subList(1, argv.size()));
  }

  @Override
  public ExecutionPath execution() {
    return execution;
  }

  @Override
  public PartialString invokedAs() {
    return invokedAs;
  }

  @Override
  public List<PartialString> argsAfterDashes() {
    return !args.isEmpty() && args.get(0).is("--") ? args.subList(1, args.size()) : args;
  }

  void markTaught() {
    taught = true;
  }

  /**
   * Ends a program. Output that its model did not give is unknown, and its destination is
   * unresolved if it read variables that unknown code may have set.
   */
  void finish() {
    if (!printed) {
      PartialString output = execution.context.handlers.commands().output(this, contacted);
      print(output != null ? output : PartialString.unknown(outputName()));
      if (!new DescriptorStreams(execution)
          .descriptor("2")
          .equals(new DescriptorStreams(execution).descriptor("1"))) {
        new DescriptorStreams(execution).write("2", WrittenContent.unknown(outputName()));
      }
    }
    // Unread code is assumed not to set proxies and registries, or nothing after it would be known.
    PossibleValues<PartialString> exports =
        execution.state.definitions().options().get(ShellVariables.UNKNOWN_EXPORTS);
    PossibleValues<PartialString> code =
        execution.state.definitions().options().get(ShellVariables.UNREAD_CODE);
    if (exports != null && ((readEnvironment && contacted) || readHostVariable)) {
      unresolved("its environment depends on " + exports.values().get(0));
    } else if (code != null && readHostVariable && !contacted) {
      unresolved("its host may be in a variable that " + code.values().get(0) + " sets");
    }
  }

  @Override
  public void printUnknown() {
    print(PartialString.unknown(outputName()));
  }

  private String outputName() {
    return "the output of " + shownName();
  }

  @Override
  public String shownName() {
    return invokedAs.isKnown() || invokedAs.length() > 1
        ? invokedAs.toString()
        : invokedAs.source();
  }

  @Override
  public String program() {
    return DiskSnapshot.name(invokedAs.chars());
  }

  @Override
  public void usesKey(KeyUse use) {
    execution.reportKeyUse(program(), use);
  }

  @Override
  public List<PartialString> args() {
    return args;
  }

  @Override
  public @Nullable PartialString env(String name) {
    PartialString value = execution.variables().exported(name);
    readEnvironment |= !ShellVariables.ASSUMED_UNCHANGED.contains(name);
    readHostVariable |= value == null && name.endsWith("HOST");
    return value;
  }

  @Override
  public @Nullable PartialString envForGuess(String name) {
    return execution.variables().exported(name);
  }

  @Override
  public Set<String> envNames() {
    readEnvironment = true;
    return execution.variables().names();
  }

  @Override
  public FileRef cwd() {
    return new OverlayFileRef(this, execution.cwd());
  }

  @Override
  public FileRef file(PartialString path) {
    return new OverlayFileRef(this, new FileOverlay(execution).absolute(path));
  }

  @Override
  public FileRef accountHome() {
    return file(execution.context.workspace.environment().getOrDefault("HOME", "/nonexistent"));
  }

  @Override
  public @Nullable FileRef executable() {
    return invokedAs.contains("/") ? file(invokedAs) : which(program());
  }

  @Override
  public @Nullable FileRef which(String name) {
    String path = new SearchPath(execution).find(name);
    return path == null ? null : file(path);
  }

  @Override
  public void print(PartialString text) {
    printed = true;
    if (!text.isEmpty()) {
      new DescriptorStreams(execution).write("1", new WrittenContent.Literal(text.asOneWord()));
    }
  }

  @Override
  public void print(FileRef file) {
    printed = true;
    if (new DescriptorStreams(execution).isCaptured("1")) {
      new DescriptorStreams(execution).write("1", ((OverlayFileRef) file).data());
    }
  }

  @Override
  public void contact(PartialString host, @Nullable Integer port, String... via) {
    contacted = true;
    ContactFindings.report(execution, shownName(), host, port, List.of(via));
  }

  @Override
  public void contact(Url url, String... via) {
    ShellCall.super.contact(execution.context.handlers.findings().contacted(url), via);
  }

  @Override
  public void successConfirmsWrites() {
    execution.successConfirmsWrites();
  }

  @Override
  public void runs(PartialString code) {
    execution.context.handlers.commands().runsCode(this, code);
  }

  @Override
  public boolean knowsMachine() {
    return execution.context.handlers.files().knowsMachine();
  }

  @Override
  public boolean mayFollowTasks() {
    if (execution.state.definitions().options().get(ShellVariables.UNKNOWN_EXPORTS) != null) {
      // Any variable may decide which tasks run.
      opaque();
    }
    return !taught && execution.precise;
  }

  @Override
  public FileRef besideScript(FileRef missing) {
    return execution.context.handlers.files().insteadOfMissing(this, missing);
  }

  @Override
  public boolean readsScriptFiles() {
    boolean declared = taught || execution.context.declaredHosts.isValid();
    return !declared
        && execution.mayReadScriptFiles
        && execution.frame.guessedCalls() < MAX_GUESSED_CALLS;
  }

  @Override
  public void unresolved(String why) {
    if (!taught) {
      execution.reportUnresolved(shownName(), why, null);
    }
  }

  @Override
  public void opaque() {
    if (!taught) {
      execution.reportOpaque(shownName());
    }
  }

  @Override
  public ChildLaunch launch(List<PartialString> argv) {
    return new ChildProcess(this, argv);
  }

  @Override
  public void interpret(ShellStart start) {
    ShellProcess.run(this, start);
  }

  @Override
  public boolean either() {
    return execution.either();
  }

  @Override
  public void step() {
    execution.context.budget.steps(1);
  }
}
