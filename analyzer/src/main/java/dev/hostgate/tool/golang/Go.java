package dev.hostgate.tool.golang;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.code.CodeReader;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The go command. */
public final class Go implements ToolModel {
  private static final Set<String> OFFLINE = ToolTables.names("golang/go", "offline");
  private static final Set<String> LOADING = ToolTables.names("golang/go", "loading");
  private static final Set<String> RUNNING_CODE = ToolTables.names("golang/go", "runningCode");
  private static final Set<String> BUNDLED_TOOLS = ToolTables.names("golang/go", "bundledTools");
  private static final OptionTable FLAGS = ToolTables.options("golang/go", "flags");
  private static final OptionTable BEFORE_OPERANDS =
      ToolTables.options("golang/go", "beforeOperands");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions global = BEFORE_OPERANDS.parse(call.args());
    PartialString name = ArgumentLists.first(global.operands());
    List<PartialString> args = ArgumentLists.rest(global.operands());
    if (name.is("mod") || name.is("work")) {
      name = name.plus(" ").plus(ArgumentLists.first(args));
      args = ArgumentLists.rest(args);
    }
    OptionTable table = name.is("run") || name.is("tool") ? BEFORE_OPERANDS : FLAGS;
    ParsedOptions options = table.parse(args);
    if (name.isEmpty() || name.is("help") || options.has("-h")) {
      return;
    }
    if (name.is("env") && options.has("-w", "-u")) {
      options
          .operands()
          .forEach(each -> GoEnv.write(call, options.has("-u") ? each.plus("=") : each));
      return;
    }
    PartialString directory = SettingTexts.first(options.value("-C"), global.value("-C"));
    FileRef folder = directory == null ? call.cwd() : call.file(directory);
    GoEnv env = new GoEnv(call);
    PartialString standing = env.get("GOFLAGS");
    ParsedOptions flags =
        standing == null
            ? options
            : table.parse(ArgumentLists.concat(ArgumentLists.words(standing), args));
    if (OFFLINE.contains(name.chars()) && !folder.path().isKnown()) {
      return;
    }
    GoModules modules = new GoModules(call, folder, flags.value("-modfile"));
    GoToolchain.fetchIfNeeded(call, env, modules.root());
    if (!OFFLINE.contains(name.chars())) {
      dispatch(call, name, new GoCommand(call, env, flags, modules), folder);
    }
  }

  private static void dispatch(
      ToolCall call, PartialString name, GoCommand command, FileRef folder) {
    ParsedOptions flags = command.flags();
    PartialString first = ArgumentLists.first(flags.operands());
    if (name.is("tool") && (first.isEmpty() || BUNDLED_TOOLS.contains(first.chars()))) {
      SubcommandArguments.reportUrls(call, flags.operands()); // pprof fetches profiles.
      return;
    }
    if (RUNNING_CODE.contains(name.chars()) || flags.has("-toolexec", "-vettool")) {
      call.opaque();
    }
    if (name.is("generate")) {
      GoGenerate.run(call, flags, folder);
    }
    switch (name.chars()) {
      case "mod ", "work ", "mod help", "work help", "work init", "work edit", "work use" -> {}
      case "mod init" -> initialise(folder.resolve("go.mod"), first);
      case "mod edit" -> edit(folder.findUpward("go.mod"), flags);
      case "mod tidy" -> command.update(List.of(), true);
      case "get" -> command.get();
      case "mod download", "mod graph", "mod vendor", "mod verify", "mod why" ->
          command.update(flags.operands(), false);
      case "work sync", "work vendor" -> command.update(List.of(), false);
      case "list" -> command.list();
      case "run" -> {
        SubcommandArguments.reportUrls(call, flags.operands());
        command.build(List.of(first), first.endsWith(".go"));
        readProgram(call, flags.operands(), folder);
      }
      default -> {
        if (LOADING.contains(name.chars())) {
          boolean versioned = name.is("install") || name.is("doc");
          boolean loose = name.is("doc") || name.is("fmt") || first.endsWith(".go");
          command.build(versioned ? flags.operands() : List.of(), loose);
        } else {
          SubcommandArguments.reportUnknown(call, name);
        }
      }
    }
  }

  /** Reads what {@code go run} runs: the leading .go files, or a package given by its folder. */
  private static void readProgram(ToolCall call, List<PartialString> operands, FileRef folder) {
    int count = (int) operands.stream().takeWhile(operand -> operand.endsWith(".go")).count();
    if (count == 0 && ArgumentLists.first(operands).startsWith(".")) {
      count = 1;
    }
    new CodeReader(call, CodeLanguage.GO, operands.subList(count, operands.size()))
        .runFiles(operands.subList(0, count).stream().map(folder::resolve).toList());
  }

  private static void initialise(FileRef file, PartialString path) {
    if (file.path().isKnown() && !file.exists()) {
      file.write(PartialString.of("module " + (path.isKnown() ? path.chars() : "main") + "\n"));
    }
  }

  private static void edit(@Nullable FileRef file, ParsedOptions flags) {
    if (file == null) {
      return;
    }
    for (String verb : List.of("require", "replace")) {
      for (PartialString value : flags.values("-" + verb)) {
        String words = value.chars().replace("=", " => ").replace('@', ' ');
        PartialString line = value.derive("\n" + verb + " " + words + "\n");
        file.edit(old -> old.contains(line.chars()) ? old : old.plus(line));
      }
    }
  }
}
