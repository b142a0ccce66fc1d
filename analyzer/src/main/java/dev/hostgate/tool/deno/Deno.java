package dev.hostgate.tool.deno;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.code.CodeReader;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** Deno's commands. What a script does once it runs is opaque. */
public final class Deno implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("deno/deno", "common");
  private static final Set<String> OFFLINE = ToolTables.names("deno/deno", "offline");
  private static final int MAX_DEPTH = 10;

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions global = OPTIONS.parse(call.args());
    PartialString command = ArgumentLists.first(global.operands());
    boolean script = command.contains(".") || command.contains(":") || command.contains("/");
    ParsedOptions options = script ? global : OPTIONS.parse(ArgumentLists.rest(global.operands()));
    if (global.has("--help", "--version")
        || options.has("--help")
        || OFFLINE.contains(command.chars())) {
      return;
    }
    options.values("--cwd").forEach(folder -> call.unresolved("hostgate does not follow --cwd"));
    DenoModules modules = new DenoModules(call, options);
    List<PartialString> operands = options.operands();
    List<PartialString> named = operands.stream().filter(word -> !word.startsWith("-")).toList();
    options.values("--preload").forEach(modules::entry);
    switch (script ? "run" : command.chars()) {
      case "run", "serve", "compile", "x" -> {
        call.opaque();
        PartialString main = ArgumentLists.first(operands);
        if (modules.task(main).isPresent() && !call.file(main).exists()) {
          task(call, modules, main, 0);
        } else {
          modules.entry(
              command.is("x") && !main.contains(":") ? PartialString.of("npm:").plus(main) : main);
          UnknownProgram.reportArguments(call, ArgumentLists.rest(operands));
          if (!command.is("compile") && !main.contains(":")) {
            new CodeReader(call, CodeLanguage.JAVASCRIPT, ArgumentLists.rest(operands))
                .runFiles(List.of(call.file(main)));
          }
        }
      }
      case "", "repl", "jupyter", "lsp" -> call.opaque();
      case "eval" -> {
        call.opaque();
        modules.code(ArgumentLists.first(operands), call.cwd(), "the code");
        new CodeReader(call, CodeLanguage.JAVASCRIPT, ArgumentLists.rest(operands))
            .runInline(ArgumentLists.first(operands));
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
      case "task" -> task(call, modules, ArgumentLists.first(operands), 0);
      case "init" -> {
        if (options.has("--npm", "--jsr")) {
          call.unresolved("deno init runs a template that it downloads");
        }
      }
      case "publish" -> {
        modules.declared();
        if (!options.has("--dry-run")) {
          modules.fetch(PartialString.of("https://api.jsr.io"));
        }
      }
      case "upgrade" ->
          PartialString.listOf("https://dl.deno.land", "https://github.com")
              .forEach(modules::fetch);
      default -> SubcommandArguments.reportUnknown(call, command);
    }
  }

  private static void install(
      ParsedOptions options, DenoModules modules, List<PartialString> named) {
    if (options.has("--global", "--entrypoint")) {
      named.forEach(modules::entry);
      return;
    }
    if (!named.isEmpty()) {
      // Deno looks a new package up in both registries.
      PartialString.listOf("npm:", "jsr:").forEach(modules::entry);
      named.stream().filter(name -> name.contains(":")).forEach(modules::entry);
    }
    modules.declared();
  }

  private static void task(ToolCall call, DenoModules modules, PartialString name, int depth) {
    call.step();
    if (!name.isKnown() || name.contains("*") || depth > MAX_DEPTH) {
      call.unresolved("hostgate cannot tell which task deno runs");
      return;
    }
    DocumentNode task = modules.task(name);
    if (!task.isPresent() && !name.isEmpty()) {
      call.opaque();
    }
    task.get("dependencies")
        .texts()
        .forEach(other -> task(call, modules, PartialString.of(other), depth + 1));
    String line = task.textOr(task.get("command").textOr(""));
    if (!line.isEmpty()) {
      List<PartialString> args = call.args();
      List<PartialString> more =
          depth > 0 ? List.of() : ArgumentLists.after(args.indexOf(name) + 1, args);
      call.shell(
              PartialString.of(line.strip() + (more.isEmpty() ? "" : " \"$@\"")),
              ArgumentLists.concat(PartialString.listOf("sh"), more))
          .in(modules.folder())
          .via("task " + name + " in " + task.origin())
          .run();
    }
  }
}
