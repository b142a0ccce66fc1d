package dev.hostgate.tool.javascript;

import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Yarn, both version 1 and its successors. Where the project does not say which, both count. */
public final class Yarn implements ToolModel {
  private static final NoptDialect DIALECT =
      new NoptDialect(
          ToolTables.names("javascript/yarn", "optionsWithValue"),
          ToolTables.names("javascript/yarn", "switches"));
  private static final NoptDialect FOREACH =
      new NoptDialect(
          ToolTables.names("javascript/yarn", "foreachOptionsWithValue"),
          ToolTables.names("javascript/yarn", "foreachSwitches"));
  private static final AbbreviatedNames COMMANDS =
      new AbbreviatedNames(ToolTables.names("javascript/yarn", "commands"));
  private static final Set<String> BERRY_ONLY = ToolTables.names("javascript/yarn", "berryOnly");
  private static final Set<String> CLASSIC_ONLY =
      ToolTables.names("javascript/yarn", "classicOnly");
  private static final Set<String> LAUNCHERS = ToolTables.names("javascript/yarn", "launchers");

  @Override
  public void analyse(ToolCall call) {
    NoptArguments arguments = DIALECT.parse(call.args(), Yarn::endsOptions);
    if (arguments.isOn("help")
        || arguments.isOn("version")
        || arguments.reportUnknownCommand(call, 0)) {
      return;
    }
    if (arguments.operands().isEmpty()) {
      arguments.operands().add(PartialString.of("install"));
    }
    PartialString cwd = arguments.value("cwd");
    FileRef start = cwd == null ? call.cwd() : call.file(cwd);
    String command = Objects.requireNonNullElse(COMMANDS.exactly(arguments.word(0)), "");
    if (command.equals("config")) {
      configure(call, arguments, start);
    } else if (command.equals("init") && !arguments.isOn("2")) {
      NodePackageManager.initialise(start);
    } else if (!command.equals("help")) {
      NodeProject project = NodeProject.nearest(start);
      NodeProject root = project.root(call, NodePackageClient.YARN_CLASSIC);
      for (NodePackageClient version : versions(call, arguments, root)) {
        NpmSettings settings =
            version == NodePackageClient.YARN_BERRY
                ? Yarnrc.berry(call, arguments, start)
                : Yarnrc.classic(call, arguments, start);
        run(call, new NodePackageManager(call, version, settings, project, root), version, command);
      }
    }
  }

  private static boolean endsOptions(List<PartialString> operands) {
    String command = COMMANDS.exactly(operands.get(0).chars());
    return command == null
        || command.equals("node")
        || (operands.size() > 1 && LAUNCHERS.contains(command));
  }

  private static List<NodePackageClient> versions(
      ToolCall call, NoptArguments arguments, NodeProject root) {
    if (BERRY_ONLY.contains(arguments.word(0))) {
      return List.of(NodePackageClient.YARN_BERRY);
    }
    // Later versions reject these options.
    boolean classic =
        CLASSIC_ONLY.contains(arguments.word(0))
            || arguments.isOn("offline")
            || arguments.value("registry") != null;
    return classic ? List.of(NodePackageClient.YARN_CLASSIC) : Yarnrc.versions(call, root);
  }

  private static void configure(ToolCall call, NoptArguments arguments, FileRef start) {
    boolean sets = arguments.word(1).equals("set") && arguments.operands().size() > 3;
    boolean removes =
        Set.of("unset", "delete").contains(arguments.word(1)) && arguments.operands().size() > 2;
    if (sets || removes) {
      call.successConfirmsWrites();
      Yarnrc.change(
          call,
          arguments,
          NodeProject.nearestFolder(start),
          sets ? arguments.operands().get(3) : null);
    }
  }

  private static void run(
      ToolCall call, NodePackageManager yarn, NodePackageClient version, String command) {
    NoptArguments arguments = yarn.settings().arguments();
    List<PartialString> operands = arguments.after(1);
    NodeProject project = yarn.project();
    switch (command) {
      case "install", "dedupe" -> yarn.install(List.of());
      case "add" -> yarn.install(operands.stream().filter(name -> !name.contains("*")).toList());
      case "outdated" -> yarn.outdated();
      case "audit", "login" -> yarn.downloads().registry("");
      case "info" -> {
        // Later versions describe what is installed.
        if (version == NodePackageClient.YARN_CLASSIC) {
          yarn.query(operands);
        }
      }
      case "patch" -> yarn.query(operands);
      case "owner" -> yarn.account(operands);
      case "publish" -> yarn.publish(List.of(project), operands);
      case "pack" -> yarn.pack(project);
      case "version" -> yarn.bumpVersion(project);
      case "rebuild" -> yarn.rebuild();
      case "dlx" -> yarn.fetchAndRun(arguments.values("package"), operands);
      case "create" -> yarn.create(operands);
      case "global" -> global(call, yarn, arguments);
      case "npm" -> npm(call, yarn, arguments);
      case "set", "init", "plugin" -> upgradeItself(yarn, arguments);
      case "workspace", "workspaces" -> workspaces(call, yarn, arguments);
      case "node" -> yarn.scripts().exec(call.cwd(), arguments.operands());
      case "exec" -> {
        if (!operands.isEmpty()) {
          yarn.scripts().execLine(call.cwd(), operands.get(0), arguments.after(2));
        }
      }
      case "run" -> yarn.scripts().runOrExec(project, operands);
      default -> yarn.scripts().runOrExec(project, arguments.operands());
    }
  }

  private static void global(ToolCall call, NodePackageManager yarn, NoptArguments arguments) {
    if (!arguments.reportUnknownCommand(call, 1)
        && !Set.of("bin", "dir", "list", "ls").contains(arguments.word(1))) {
      yarn.settings().setIfAbsent("global", PartialString.of("true"));
      yarn.change(arguments.after(2));
    }
  }

  private static void npm(ToolCall call, NodePackageManager yarn, NoptArguments arguments) {
    NpmSettings settings = yarn.settings();
    if (arguments.reportUnknownCommand(call, 1)) {
      return;
    }
    PartialString special =
        settings.get(
            arguments.isOn("publish") ? "publish-registry" : arguments.word(1) + "-registry");
    PartialString scope = arguments.value("scope");
    switch (arguments.word(1)) {
      case "publish" -> yarn.publish(List.of(yarn.project()), List.of());
      case "info" -> {
        yarn.query(arguments.after(2));
        arguments.after(3).forEach(yarn.downloads()::argument);
      }
      case "tag" -> yarn.query(arguments.after(3));
      case "logout", "" -> {}
      default -> {
        if (special == null) {
          yarn.downloads().registry(scope == null ? "" : "@" + scope.chars());
        } else {
          yarn.downloads().url(special);
        }
      }
    }
  }

  /** {@code set version}, {@code policies set-version} and {@code plugin import}. */
  private static void upgradeItself(NodePackageManager yarn, NoptArguments arguments) {
    PartialString wanted =
        arguments.after(2).isEmpty() ? PartialString.EMPTY : arguments.operands().get(2);
    boolean plugin = arguments.word(0).equals("plugin");
    if ((plugin && !Set.of("import", "list").contains(arguments.word(1)))
        || PackageSpec.isPath(wanted)) {
      return;
    }
    NpmDownloads downloads = yarn.downloads();
    String via = "Yarn's releases";
    if (arguments.word(1).equals("resolution")) {
      yarn.install(List.of());
    } else if (Url.isNetworkUrl(wanted) || !wanted.isKnown()) {
      downloads.url(wanted);
    } else if (wanted.is("from")) {
      downloads
          .git()
          .git(
              Objects.requireNonNullElse(
                  arguments.value("repository"),
                  PartialString.of("https://github.com/yarnpkg/berry.git")),
              via);
      yarn.change(List.of());
    } else if (plugin) {
      downloads.url(PartialString.of("https://raw.githubusercontent.com"), via);
      downloads.url(PartialString.of("https://github.com"), via);
    } else if (wanted.startsWith("1.") || arguments.word(0).equals("policies")) {
      downloads.url(PartialString.of("https://github.com"), via);
    } else {
      downloads.url(
          PartialString.of(
              wanted.is("classic") ? "https://classic.yarnpkg.com" : Corepack.YARN_RELEASES),
          via);
    }
  }

  private static void workspaces(ToolCall call, NodePackageManager yarn, NoptArguments arguments) {
    List<PartialString> command = arguments.after(2);
    List<NodeProject> projects;
    if (arguments.word(0).equals("workspace")) {
      projects = yarn.select(arguments.after(1).stream().limit(1).toList(), false);
    } else if (arguments.word(1).equals("foreach")) {
      NoptArguments foreach = FOREACH.parse(command, operands -> true);
      command = foreach.operands();
      List<PartialString> included = foreach.values("include");
      projects = included.isEmpty() ? yarn.workspace() : yarn.select(included, false);
    } else if (arguments.word(1).equals("run")) {
      command = arguments.after(1);
      projects = yarn.select(List.of(), true);
    } else {
      if (!arguments.reportUnknownCommand(call, 1) && arguments.word(1).equals("focus")) {
        yarn.install(List.of());
      }
      return;
    }
    List<PartialString> argv = new ArrayList<>(command);
    argv.add(0, PartialString.of("yarn"));
    PartialString script =
        command.isEmpty()
            ? PartialString.EMPTY
            : command.get(command.get(0).is("run") && command.size() > 1 ? 1 : 0);
    for (NodeProject each : projects) {
      // A root script that runs its namesake in each workspace does not call itself.
      if (!each.isIn(yarn.project().folder()) || !script.equals(call.env("npm_lifecycle_event"))) {
        call.launch(argv).in(each.folder()).run();
      }
    }
  }
}
