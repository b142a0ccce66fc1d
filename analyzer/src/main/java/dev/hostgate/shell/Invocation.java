package dev.hostgate.shell;

import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Launch;
import dev.hostgate.program.ShellStart;
import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.text.Text;
import dev.hostgate.workspace.KeyUse;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expanded simple command in its {@link World}, as a model or a builtin is given it. */
final class Invocation implements Call {
  private static final int MAX_GUESSED_CALLS = 3;

  private final World world;
  private final Text invokedAs;
  private final List<Text> args;

  private boolean printed;
  private boolean contacted;
  private boolean readEnvironment;
  private boolean readHostVariable;

  /** The user has said where this command goes, which settles the model's own doubts. */
  private boolean taught;

  Invocation(World world, List<Text> argv) {
    this.world = world;
    this.invokedAs = argv.get(0);
    this.args = List.copyOf(argv.subList(1, argv.size()));
  }

  World world() {
    return world;
  }

  /** Returns the command's first word. */
  Text invokedAs() {
    return invokedAs;
  }

  /** Returns a builtin's arguments, less a leading {@code --}. */
  List<Text> argsAfterDashes() {
    return !args.isEmpty() && args.get(0).is("--") ? args.subList(1, args.size()) : args;
  }

  void markTaught() {
    taught = true;
  }

  /** Ends a program: what it did not say it prints is unknown, as may be what it was given. */
  void finish() {
    if (!printed) {
      boolean followed = world.run.survey != null && world.streams().isCaptured("1");
      Text fetched = followed ? Fetched.output(this, contacted) : null;
      print(fetched != null ? fetched : Text.unknown(outputName()));
      if (!world.streams().descriptor("2").equals(world.streams().descriptor("1"))) {
        world.streams().write("2", Content.unknown(outputName()));
      }
    }
    // Unread code is not taken to set proxies and registries, or nothing after it would be known.
    Slot<Text> exports = world.state.definitions().options().get(Variables.UNKNOWN_EXPORTS);
    Slot<Text> code = world.state.definitions().options().get(Variables.UNREAD_CODE);
    if (exports != null && ((readEnvironment && contacted) || readHostVariable)) {
      unresolved("its environment depends on " + exports.values().get(0));
    } else if (code != null && readHostVariable && !contacted) {
      unresolved("its host may be in a variable that " + code.values().get(0) + " sets");
    }
  }

  void printUnknown() {
    print(Text.unknown(outputName()));
  }

  private String outputName() {
    return "the output of " + shownName();
  }

  String shownName() {
    return invokedAs.isKnown() || invokedAs.length() > 1
        ? invokedAs.toString()
        : invokedAs.source();
  }

  @Override
  public String program() {
    return Disk.name(invokedAs.chars());
  }

  @Override
  public void usesKey(KeyUse use) {
    world.reportKeyUse(program(), use);
  }

  @Override
  public List<Text> args() {
    return args;
  }

  @Override
  public @Nullable Text env(String name) {
    Text value = world.variables().exported(name);
    readEnvironment |= !Variables.STEADY.contains(name);
    readHostVariable |= value == null && name.endsWith("HOST");
    return value;
  }

  @Override
  public @Nullable Text envForGuess(String name) {
    return world.variables().exported(name);
  }

  @Override
  public Set<String> envNames() {
    readEnvironment = true;
    return world.variables().names();
  }

  @Override
  public FileRef cwd() {
    return new WorldFile(this, world.cwd());
  }

  @Override
  public FileRef file(Text path) {
    return new WorldFile(this, world.files().absolute(path));
  }

  @Override
  public FileRef accountHome() {
    return file(world.run.workspace.environment().getOrDefault("HOME", "/nonexistent"));
  }

  @Override
  public @Nullable FileRef executable() {
    return invokedAs.contains("/") ? file(invokedAs) : which(program());
  }

  @Override
  public @Nullable FileRef which(String name) {
    String path = world.run.searchPath.find(world, name);
    return path == null ? null : file(path);
  }

  @Override
  public void print(Text text) {
    printed = true;
    if (!text.isEmpty()) {
      world.streams().write("1", new Content.Literal(text.asOneWord()));
    }
  }

  @Override
  public void print(FileRef file) {
    printed = true;
    if (world.streams().isCaptured("1")) {
      world.streams().write("1", ((WorldFile) file).data());
    }
  }

  @Override
  public void contact(Text host, @Nullable Integer port, String... via) {
    contacted = true;
    Contacts.report(world, shownName(), host, port, List.of(via));
  }

  @Override
  public void contact(Url url, String... via) {
    boolean credential = world.run.survey != null && !url.userInfo().isKnown();
    Call.super.contact(
        credential
            ? new Url(url.scheme(), Text.EMPTY, url.host(), url.writtenPort(), url.rest())
            : url,
        via);
  }

  @Override
  public void successConfirmsWrites() {
    world.successConfirmsWrites();
  }

  @Override
  public void runs(Text code) {
    Fetched.check(this, code);
  }

  @Override
  public boolean knowsMachine() {
    return world.run.survey == null;
  }

  @Override
  public boolean mayFollowTasks() {
    if (world.state.definitions().options().get(Variables.UNKNOWN_EXPORTS) != null) {
      // Any variable may decide which tasks run.
      opaque();
    }
    return !taught && world.precise;
  }

  @Override
  public FileRef besideScript(FileRef missing) {
    return knowsMachine() ? missing : Outside.sourced(this, Text.of(missing.toString()), missing);
  }

  @Override
  public boolean readsScriptFiles() {
    boolean declared = taught || world.run.declared.settles();
    return !declared && world.early && world.frame.guessedCalls() < MAX_GUESSED_CALLS;
  }

  @Override
  public void unresolved(String why) {
    if (!taught) {
      world.reportUnresolved(shownName(), why, null);
    }
  }

  @Override
  public void opaque() {
    if (!taught) {
      world.reportOpaque(shownName());
    }
  }

  @Override
  public Launch launch(List<Text> argv) {
    return new ChildProcess(this, argv);
  }

  @Override
  public void interpret(ShellStart start) {
    ShellProcess.run(this, start);
  }

  @Override
  public boolean either() {
    return world.either();
  }

  @Override
  public void step() {
    world.run.budget.steps(1);
  }
}
