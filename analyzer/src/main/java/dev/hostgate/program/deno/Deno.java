package dev.hostgate.program.deno;

import dev.hostgate.data.Data;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.program.code.CodeReader;
import dev.hostgate.program.code.syntax.Language;
import dev.hostgate.program.git.Words;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Set;

/** Deno's commands. What a script does once it runs is opaque. */
public final class Deno implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -c|--config= --import-map= -h|--help -V|--version --cached-only --no-remote --no-config
          --cert= --location= --seed= -L|--log-level= --ext= -o|--output= --target= -n|--name=
          --root= --port= --host= --cwd= --filter= --preload|--import= -e|--entrypoint -g|--global
          --npm --jsr --dry-run
          """,
          Style.STOP_AT_OPERAND);
  private static final Set<String> OFFLINE =
      Arguments.names("completions fmt help lint types uninstall remove clean coverage");
  private static final int MAX_DEPTH = 10;

  @Override
  public void analyse(Call call) {
    Options global = OPTIONS.parse(call.args());
    Text command = Arguments.first(global.operands());
    boolean script = command.contains(".") || command.contains(":") || command.contains("/");
    Options options = script ? global : OPTIONS.parse(Arguments.rest(global.operands()));
    if (global.has("--help", "--version")
        || options.has("--help")
        || OFFLINE.contains(command.chars())) {
      return;
    }
    options.values("--cwd").forEach(folder -> call.unresolved("hostgate does not follow --cwd"));
    DenoModules modules = new DenoModules(call, options);
    List<Text> operands = options.operands();
    List<Text> named = operands.stream().filter(word -> !word.startsWith("-")).toList();
    options.values("--preload").forEach(modules::entry);
    switch (script ? "run" : command.chars()) {
      case "run", "serve", "compile", "x" -> {
        call.opaque();
        Text main = Arguments.first(operands);
        if (modules.task(main).isPresent() && !call.file(main).exists()) {
          task(call, modules, main, 0);
        } else {
          modules.entry(command.is("x") && !main.contains(":") ? Text.of("npm:").plus(main) : main);
          UnknownProgram.reportArguments(call, Arguments.rest(operands));
          if (!command.is("compile") && !main.contains(":")) {
            new CodeReader(call, Language.JAVASCRIPT, Arguments.rest(operands))
                .runFiles(List.of(call.file(main)));
          }
        }
      }
      case "", "repl", "jupyter", "lsp" -> call.opaque();
      case "eval" -> {
        call.opaque();
        modules.code(Arguments.first(operands), call.cwd(), "the code");
        new CodeReader(call, Language.JAVASCRIPT, Arguments.rest(operands))
            .runInline(Arguments.first(operands));
      }
      case "test", "bench", "check", "cache", "info", "doc", "bundle" -> {
        if (command.is("test") || command.is("bench")) {
          call.opaque();
        }
        if (named.isEmpty() || named.stream().anyMatch(word -> call.file(word).isDirectory())) {
          modules.declared();
        }
        named.forEach(modules::entry);
      }
      case "add", "install", "i", "outdated", "update", "audit", "ci" ->
          install(options, modules, named);
      case "task" -> task(call, modules, Arguments.first(operands), 0);
      case "init" -> {
        if (options.has("--npm", "--jsr")) {
          call.unresolved("deno init runs a template that it downloads");
        }
      }
      case "publish" -> {
        modules.declared();
        if (!options.has("--dry-run")) {
          modules.fetch(Text.of("https://api.jsr.io"));
        }
      }
      case "upgrade" ->
          Text.listOf("https://dl.deno.land", "https://github.com").forEach(modules::fetch);
      default -> Arguments.reportUnknown(call, command);
    }
  }

  private static void install(Options options, DenoModules modules, List<Text> named) {
    if (options.has("--global", "--entrypoint")) {
      named.forEach(modules::entry);
      return;
    }
    if (!named.isEmpty()) {
      // Deno looks a new package up in both registries.
      Text.listOf("npm:", "jsr:").forEach(modules::entry);
      named.stream().filter(name -> name.contains(":")).forEach(modules::entry);
    }
    modules.declared();
  }

  private static void task(Call call, DenoModules modules, Text name, int depth) {
    call.step();
    if (!name.isKnown() || name.contains("*") || depth > MAX_DEPTH) {
      call.unresolved("hostgate cannot tell which task deno runs");
      return;
    }
    Data task = modules.task(name);
    if (!task.isPresent() && !name.isEmpty()) {
      call.opaque();
    }
    task.get("dependencies")
        .texts()
        .forEach(other -> task(call, modules, Text.of(other), depth + 1));
    String line = task.textOr(task.get("command").textOr(""));
    if (!line.isEmpty()) {
      List<Text> args = call.args();
      List<Text> more = depth > 0 ? List.of() : Words.after(args.indexOf(name) + 1, args);
      call.shell(
              Text.of(line.strip() + (more.isEmpty() ? "" : " \"$@\"")),
              Arguments.concat(Text.listOf("sh"), more))
          .in(modules.folder())
          .via("task " + name + " in " + task.origin())
          .run();
    }
  }
}
