package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonWriter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** The model of npm and npx: their command lines and settings. */
public final class Npm implements ToolModel {
  static final PartialString NODE_RELEASES =
      PartialString.of("https://nodejs.org").from("Node.js releases");

  private static final Set<String> OFFLINE = ToolTables.names("javascript/npm", "offline");
  private static final Set<String> DESCRIPTIVE_FIELDS =
      ToolTables.names("javascript/npm", "descriptiveFields");
  private static final Set<String> CACHED = ToolTables.names("javascript/npm", "cached");
  private static final Splitter FIELD_PATH =
      Splitter.on(CharMatcher.anyOf(".[]")).omitEmptyStrings();

  @Override
  public void analyse(ToolCall call) {
    boolean npx = call.program().equals("npx");
    NoptArguments arguments =
        npx ? NpmSyntax.NPX.parse(call.args(), operands -> true) : NpmSyntax.NPM.parse(call.args());
    if (npx) {
      arguments.operands().add(0, PartialString.of("exec"));
    }
    boolean informs =
        arguments.isOn("usage") || arguments.isOn("version") || arguments.isOn("versions");
    if (informs || arguments.operands().isEmpty() || arguments.reportUnknownCommand(call, 0)) {
      return;
    }
    String command = NpmSyntax.command(arguments.word(0));
    if (command == null) {
      call.unresolved("the subcommand is not one that hostgate knows");
    } else if (!OFFLINE.contains(command) && !editsFiles(call, command, arguments)) {
      run(call, command, arguments);
    }
  }

  private static boolean editsFiles(ToolCall call, String command, NoptArguments arguments) {
    switch (command) {
      case "config" ->
          Npmrc.change(call, configFile(call, arguments), arguments.word(1), arguments.after(2));
      case "set" -> Npmrc.change(call, configFile(call, arguments), "set", arguments.after(1));
      case "pkg" -> {
        if (arguments.word(1).equals("set")) {
          arguments.after(2).forEach(assignment -> setField(call, arguments, assignment));
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void setField(ToolCall call, NoptArguments arguments, PartialString assignment) {
    PartialString key = assignment.split('=').get(0);
    PartialString value = assignment.substring(assignment.indexOf('=') + 1);
    List<String> path = FIELD_PATH.splitToList(key.chars());
    if (!path.isEmpty() && !DESCRIPTIVE_FIELDS.contains(path.get(0))) {
      FileRef manifest = projectFolder(call, arguments).resolve("package.json");
      manifest.edit(
          DocumentEdits.setJson(
              arguments.isOn("json") ? value : value.derive(JsonWriter.quote(value.chars())),
              path));
    }
  }

  private static FileRef configFile(ToolCall call, NoptArguments arguments) {
    NpmSettings settings = Npmrc.fromOptionsAndEnvironment(call, arguments);
    if (settings.is("location", "project")) {
      return projectFolder(call, arguments).resolve(".npmrc");
    }
    return settings.isGlobal()
        ? Npmrc.globalFiles(call, settings).get(0)
        : Npmrc.userFile(call, settings);
  }

  private static FileRef projectFolder(ToolCall call, NoptArguments arguments) {
    PartialString prefix = arguments.value("prefix");
    return prefix == null ? NodeProject.nearestFolder(call.cwd()) : call.fileWithTilde(prefix);
  }

  private static NodePackageManager open(ToolCall call, String command, NoptArguments arguments) {
    NpmSettings settings = Npmrc.fromOptionsAndEnvironment(call, arguments);
    boolean outside =
        settings.isGlobal()
            && Set.of("install", "update", "uninstall", "outdated").contains(command);
    NodeProject project =
        outside
            ? new NodeProject(call.cwd(), DocumentNode.MISSING)
            : NodeProject.at(projectFolder(call, arguments));
    boolean alone =
        arguments.value("prefix") != null || settings.isOff("workspaces") || settings.isGlobal();
    NodeProject root = alone ? project : project.root(call, NodePackageClient.NPM);
    Npmrc.load(call, settings, settings.isGlobal() ? null : root.folder());
    return new NodePackageManager(call, NodePackageClient.NPM, settings, project, root);
  }

  private static void run(ToolCall call, String command, NoptArguments arguments) {
    List<PartialString> operands = arguments.after(1);
    if (command.equals("init") && operands.isEmpty()) {
      NodePackageManager.initialise(call.cwd());
      return;
    }
    if (operands.isEmpty() && Set.of("fund", "run", "version").contains(command)) {
      return;
    }
    NodePackageManager npm = open(call, command, arguments);
    switch (command) {
      case "install", "ci" -> npm.install(operands);
      case "install-test", "install-ci-test" -> {
        npm.install(operands);
        runScript(npm, PartialString.of("test"), List.of());
      }
      case "update", "link" -> npm.change(operands);
      case "uninstall", "prune", "dedupe", "find-dupes" -> {
        if (!npm.settings().isGlobal()) {
          npm.change(List.of());
        }
      }
      case "run" -> runScript(npm, operands.get(0), arguments.after(2));
      case "test", "start", "stop" -> runScript(npm, PartialString.of(command), operands);
      case "restart" -> restart(npm, operands);
      case "rebuild", "edit" -> npm.rebuild();
      case "explore" -> explore(call, npm, arguments);
      case "exec" -> exec(call, npm, arguments);
      case "init" -> npm.create(operands);
      case "version" -> selected(npm).forEach(npm::bumpVersion);
      case "publish" -> npm.publish(selected(npm), operands);
      case "pack" -> pack(npm, operands);
      default -> ask(call, npm, command, arguments);
    }
  }

  /** The commands that talk to a registry without installing. */
  private static void ask(
      ToolCall call, NodePackageManager npm, String command, NoptArguments arguments) {
    List<PartialString> operands = arguments.after(1);
    if (!CACHED.contains(command)) {
      npm.settings().bypassCache();
    }
    switch (command) {
      case "outdated" -> npm.outdated();
      case "audit" -> {
        npm.downloads().mainRegistry();
        if (!operands.isEmpty() && !operands.get(0).is("signatures")) {
          npm.change(List.of());
        }
      }
      case "view", "fund", "deprecate", "undeprecate", "star", "unstar" -> npm.query(operands);
      case "unpublish" -> {
        npm.query(operands);
        npm.upload(npm.project());
      }
      case "bugs", "docs", "repo" -> {
        call.opaque(); // A browser is opened.
        operands.forEach(npm.downloads()::argument);
      }
      case "dist-tag" ->
          npm.query(arguments.after(operands.size() == 1 && operands.get(0).contains("@") ? 1 : 2));
      case "owner" -> npm.query(arguments.after(arguments.word(1).startsWith("l") ? 2 : 3));
      case "diff" -> {
        npm.query(arguments.values("diff"));
        arguments.values("diff").forEach(npm.downloads()::argument);
      }
      case "cache" -> {
        if (!arguments.reportUnknownCommand(call, 1) && arguments.word(1).equals("add")) {
          arguments.after(2).forEach(npm.downloads()::argument);
        }
      }
      case "query" -> {
        if (operands.stream()
            .anyMatch(s -> !s.isKnown() || s.contains(":outdated") || s.contains(":vuln"))) {
          npm.outdated();
        }
      }
      case "search" -> npm.downloads().mainRegistry();
      case "adduser", "login", "logout" -> npm.downloads().registry("");
      case "doctor" -> {
        npm.downloads().mainRegistry();
        npm.downloads().url(NODE_RELEASES);
      }
      default -> npm.account(operands);
    }
  }

  private static List<NodeProject> selected(NodePackageManager npm) {
    NpmSettings settings = npm.settings();
    return npm.select(settings.arguments().values("workspace"), settings.isOn("workspaces"));
  }

  private static void runScript(
      NodePackageManager npm, PartialString name, List<PartialString> args) {
    selected(npm).forEach(project -> npm.scripts().run(project, name, args));
  }

  private static void restart(NodePackageManager npm, List<PartialString> args) {
    if (PackageScripts.has(npm.project(), PartialString.of("restart"))) {
      runScript(npm, PartialString.of("restart"), args);
    } else {
      npm.scripts().lifecycle(npm.project(), "prerestart", "postrestart");
      runScript(npm, PartialString.of("stop"), List.of());
      runScript(npm, PartialString.of("start"), args);
    }
  }

  private static void pack(NodePackageManager npm, List<PartialString> specs) {
    if (specs.isEmpty()) {
      selected(npm).forEach(npm::pack);
    }
    for (PartialString spec : specs) {
      if (PackageSpec.isPath(spec)) {
        npm.pack(NodeProject.at(npm.project().folder().resolve(spec)));
      } else {
        npm.downloads().argument(spec);
      }
    }
  }

  private static void explore(ToolCall call, NodePackageManager npm, NoptArguments arguments) {
    call.opaque();
    FileRef folder = npm.root().folder().resolve("node_modules/" + arguments.word(1));
    npm.scripts().execLine(folder, PartialString.join(" ", arguments.after(2)), List.of());
  }

  private static void exec(ToolCall call, NodePackageManager npm, NoptArguments arguments) {
    npm.execOrFetch(arguments.values("package"), arguments.after(1));
    PartialString line = arguments.value("call");
    if (line != null) {
      npm.scripts().execLine(call.cwd(), line, List.of());
    } else if (arguments.after(1).isEmpty()) {
      npm.scripts().exec(call.cwd(), PartialString.listOf("sh"));
    }
  }
}
