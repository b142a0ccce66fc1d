package dev.hostgate.shell;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.hostgate.net.Endpoint;
import dev.hostgate.program.Catalogue;
import dev.hostgate.program.Model;
import dev.hostgate.program.Shell;
import dev.hostgate.program.TaughtCommand;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.text.Text;
import dev.hostgate.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a program: by its model, by its text if it is a script, or as the unknown that it is. */
final class Programs {
  private Programs() {}

  static Outcome run(Invocation call) {
    World world = call.world();
    String name = call.program();
    if (name.isEmpty()) {
      return Outcome.failed(world.state);
    }
    if (world.run.observer != null) {
      world.run.observer.accept(Lists.asList(call.invokedAs(), call.args().toArray(new Text[0])));
    }
    Text file = locate(call);
    boolean own = file != null && isOwn(world, file);
    if (own || (file == null && world.run.searchPath.isVague(world))) {
      // A script that is followed is readable, unless its name promises something else.
      if (!own || Catalogue.find(name) != null || Builtins.isAlsoProgram(name)) {
        call.opaque();
      }
    }
    boolean taught = teach(call);
    Model model = Catalogue.find(name);
    if (model != null) {
      world.run.budget.steps(model.readsArguments() ? 4 : 0);
      model.analyse(call);
      if (own && file != null && !Catalogue.coversScript(name)) {
        follow(call, file, true);
      }
    } else if (!own && Builtins.isAlsoProgram(name)) {
      Builtins.run(name, call);
      call.print(Text.EMPTY);
    } else if (file == null || !follow(call, file, false)) {
      unknown(call, own && taught);
    }
    call.finish();
    return Outcome.either(world.state);
  }

  private static void unknown(Invocation call, boolean despiteTeaching) {
    World world = call.world();
    if (despiteTeaching) {
      world.reportOpaque(call.invokedAs().toString());
    }
    call.opaque();
    UnknownProgram.reportArguments(call, call.args());
    if (world.run.survey != null && mayMatchTool(call)) {
      call.unresolved("its name is a pattern, which may match a network tool on the machine");
    }
    if (world.run.survey != null
        && (call.program().contains("_") || call.program().contains("::"))) {
      // By its name a function from a file that is not here, which answers in its caller's locals.
      world.variables().openLocals();
    }
    // A first word that is not known may be nothing, or a wrapper such as sudo.
    if (!call.invokedAs().isKnown()
        && !call.args().isEmpty()
        && Catalogue.find(call.args().get(0).chars()) != null) {
      call.launch(call.args()).run();
    }
    ShellFunction handler = Functions.find(world, Text.of("command_not_found_handle"));
    if (handler != null) {
      List<Text> argv =
          new ArrayList<>(List.of(Text.of("command_not_found_handle"), call.invokedAs()));
      argv.addAll(call.args());
      var before = world.state;
      var after = world.once(() -> Functions.call(new Invocation(world, argv), handler)).end();
      world.state =
          after == null ? before : before.with(before.effects().merge(after.effects(), false));
    }
  }

  /** A survey sees none of the machine's files, so a glob for one of them is left as it is. */
  private static boolean mayMatchTool(Invocation call) {
    String name = call.program();
    if (!call.invokedAs().startsWith("/")
        || !ShellPattern.hasWildcards(name)
        || CharMatcher.inRange('a', 'z').matchesNoneOf(name)) {
      return false;
    }
    return Traits.anyTool(ShellPattern.compile(name, call.world().run.budget::characters)::matches);
  }

  /** Returns the file that runs, unless it is a system program that was found by its name. */
  private static @Nullable Text locate(Invocation call) {
    World world = call.world();
    if (call.invokedAs().contains("/") || !call.invokedAs().isKnown()) {
      return world.files().absolute(call.invokedAs());
    }
    String found = world.run.searchPath.findLocal(world, call.program());
    return found == null ? null : Text.of(found);
  }

  /** Tells whether a file is, or may be, the project's or the command's own work. */
  private static boolean isOwn(World world, Text file) {
    return !file.isKnown()
        || world.run.disk.isInProject(file.chars())
        || world.files().isWritten(file.chars());
  }

  /** Starts a script as the kernel does, and tells whether the file was one. */
  private static boolean follow(Invocation call, Text file, boolean onlyShell) {
    World world = call.world();
    Content content = world.files().content(file, false);
    if (content instanceof Content.Outdated outdated) {
      call.opaque();
      content = outdated.old();
    }
    String head =
        content instanceof Content.OnDisk onDisk
            ? world.run.disk.head(onDisk.path())
            : world.files().text(content).chars();
    int newline = head.indexOf('\n');
    Text line = Text.of(newline < 0 ? head : head.substring(0, newline));
    if (!Files.isData(content) || line.contains("\0") || (!line.isKnown() && head.length() == 1)) {
      return false;
    }
    List<Text> argv = Text.listOf("/bin/bash");
    if (line.startsWith("#!")) {
      // Linux passes all that follows the interpreter as one argument.
      Splitter words =
          Splitter.on(CharMatcher.anyOf(" \t")).omitEmptyStrings().trimResults().limit(2);
      argv = Text.listOf(words.splitToList(line.chars().substring(2)).toArray(String[]::new));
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

  private static boolean namesShell(List<Text> interpreter) {
    for (Text part : interpreter) {
      for (Text word : part.split(' ')) {
        if (Catalogue.find(Disk.name(word.chars())) instanceof Shell) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Reports the hosts of the {@code network.commands} entries that match, and tells if any does.
   */
  private static boolean teach(Invocation call) {
    boolean matched = false;
    for (TaughtCommand taught : call.world().run.taught) {
      String rest = call.args().isEmpty() ? "" : " " + Text.join(" ", call.args()).chars();
      call.world().run.budget.characters(rest.length() * taught.match().length());
      if (matches(taught.match(), call.program() + rest)
          || matches(taught.match(), call.invokedAs().chars() + rest)) {
        matched = true;
        for (Endpoint host : taught.hosts()) {
          call.contact(Text.of(host.host()), host.port(), "network.commands in " + taught.origin());
        }
      }
    }
    if (matched && call.args().stream().allMatch(Text::isKnown)) {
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
