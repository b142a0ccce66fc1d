package dev.hostgate.program.javascript;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Set;

/** npm and npx. */
public final class Npm implements Model {
  static final Text NODE_RELEASES = Text.of("https://nodejs.org").from("Node.js releases");

  private static final Set<String> OFFLINE =
      Set.of(
          "approve-scripts",
          "bin",
          "completion",
          "deny-scripts",
          "explain",
          "get",
          "help",
          "help-search",
          "install-scripts",
          "ll",
          "ls",
          "prefix",
          "root",
          "sbom",
          "shrinkwrap");

  private static final Set<String> DESCRIPTIVE_FIELDS =
      Set.of("author", "description", "keywords", "license", "main", "private", "type", "version");
  private static final Set<String> CACHED =
      Set.of("audit", "bugs", "cache", "diff", "docs", "fund", "outdated", "repo", "view");
  private static final Splitter FIELD_PATH =
      Splitter.on(CharMatcher.anyOf(".[]")).omitEmptyStrings();

  @Override
  public void analyse(Call call) {
    boolean npx = call.program().equals("npx");
    Arguments arguments =
        npx ? NpmSyntax.NPX.parse(call.args(), operands -> true) : NpmSyntax.NPM.parse(call.args());
    if (npx) {
      arguments.operands().add(0, Text.of("exec"));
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

  private static boolean editsFiles(Call call, String command, Arguments arguments) {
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

  private static void setField(Call call, Arguments arguments, Text assignment) {
    Text key = assignment.split('=').get(0);
    Text value = assignment.substring(assignment.indexOf('=') + 1);
    List<String> path = FIELD_PATH.splitToList(key.chars());
    if (!path.isEmpty() && !DESCRIPTIVE_FIELDS.contains(path.get(0))) {
      FileRef manifest = projectFolder(call, arguments).resolve("package.json");
      DataEdit.set(
          manifest, Format.JSON, path, arguments.isOn("json") ? value : DataEdit.quote(value));
    }
  }

  private static FileRef configFile(Call call, Arguments arguments) {
    Settings settings = Npmrc.above(call, arguments);
    if (settings.is("location", "project")) {
      return projectFolder(call, arguments).resolve(".npmrc");
    }
    return settings.isGlobal()
        ? Npmrc.globalFiles(call, settings).get(0)
        : Npmrc.userFile(call, settings);
  }

  private static FileRef projectFolder(Call call, Arguments arguments) {
    Text prefix = arguments.value("prefix");
    return prefix == null ? Project.nearestFolder(call.cwd()) : call.fileWithTilde(prefix);
  }

  private static PackageManager open(Call call, String command, Arguments arguments) {
    Settings settings = Npmrc.above(call, arguments);
    boolean outside =
        settings.isGlobal()
            && Set.of("install", "update", "uninstall", "outdated").contains(command);
    Project project =
        outside
            ? new Project(call.cwd(), Data.MISSING)
            : Project.at(projectFolder(call, arguments));
    boolean alone =
        arguments.value("prefix") != null || settings.isOff("workspaces") || settings.isGlobal();
    Project root = alone ? project : project.root(call, Client.NPM);
    Npmrc.load(call, settings, settings.isGlobal() ? null : root.folder());
    return new PackageManager(call, Client.NPM, settings, project, root);
  }

  private static void run(Call call, String command, Arguments arguments) {
    List<Text> operands = arguments.after(1);
    if (command.equals("init") && operands.isEmpty()) {
      PackageManager.initialise(call.cwd());
      return;
    }
    if (operands.isEmpty() && Set.of("fund", "run", "version").contains(command)) {
      return;
    }
    PackageManager npm = open(call, command, arguments);
    switch (command) {
      case "install", "ci" -> npm.install(operands);
      case "install-test", "install-ci-test" -> {
        npm.install(operands);
        runScript(npm, Text.of("test"), List.of());
      }
      case "update", "link" -> npm.change(operands);
      case "uninstall", "prune", "dedupe", "find-dupes" -> {
        if (!npm.settings().isGlobal()) {
          npm.change(List.of());
        }
      }
      case "run" -> runScript(npm, operands.get(0), arguments.after(2));
      case "test", "start", "stop" -> runScript(npm, Text.of(command), operands);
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
  private static void ask(Call call, PackageManager npm, String command, Arguments arguments) {
    List<Text> operands = arguments.after(1);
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

  private static List<Project> selected(PackageManager npm) {
    Settings settings = npm.settings();
    return npm.select(settings.arguments().values("workspace"), settings.isOn("workspaces"));
  }

  private static void runScript(PackageManager npm, Text name, List<Text> args) {
    selected(npm).forEach(project -> npm.scripts().run(project, name, args));
  }

  private static void restart(PackageManager npm, List<Text> args) {
    if (Scripts.has(npm.project(), Text.of("restart"))) {
      runScript(npm, Text.of("restart"), args);
    } else {
      npm.scripts().lifecycle(npm.project(), "prerestart", "postrestart");
      runScript(npm, Text.of("stop"), List.of());
      runScript(npm, Text.of("start"), args);
    }
  }

  private static void pack(PackageManager npm, List<Text> specs) {
    if (specs.isEmpty()) {
      selected(npm).forEach(npm::pack);
    }
    for (Text spec : specs) {
      if (Spec.isPath(spec)) {
        npm.pack(Project.at(npm.project().folder().resolve(spec)));
      } else {
        npm.downloads().argument(spec);
      }
    }
  }

  private static void explore(Call call, PackageManager npm, Arguments arguments) {
    call.opaque();
    FileRef folder = npm.root().folder().resolve("node_modules/" + arguments.word(1));
    npm.scripts().execLine(folder, Text.join(" ", arguments.after(2)), List.of());
  }

  private static void exec(Call call, PackageManager npm, Arguments arguments) {
    npm.execOrFetch(arguments.values("package"), arguments.after(1));
    Text line = arguments.value("call");
    if (line != null) {
      npm.scripts().execLine(call.cwd(), line, List.of());
    } else if (arguments.after(1).isEmpty()) {
      npm.scripts().exec(call.cwd(), Text.listOf("sh"));
    }
  }
}
