package dev.hostgate.tool.javascript;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Bun's package manager and bunx. As a runtime, Bun is treated like Node.js. */
public final class Bun implements ToolModel {
  private static final NoptDialect DIALECT =
      new NoptDialect(
          ToolTables.names("javascript/bun", "optionsWithValue"),
          ToolTables.names("javascript/bun", "switches"));
  private static final AbbreviatedNames COMMANDS =
      new AbbreviatedNames(ToolTables.names("javascript/bun", "commands"));

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = new ArrayList<>(call.args());
    if (call.program().equals("bunx")) {
      args.add(0, PartialString.of("x"));
    }
    NoptArguments arguments = DIALECT.parse(args, Bun::endsOptions);
    boolean informs =
        arguments.isOn("help") || arguments.isOn("version") || arguments.isOn("revision");
    if (informs || arguments.reportUnknownCommand(call, 0)) {
      return;
    }
    for (String option : List.of("eval", "print", "package")) {
      PartialString code = arguments.value(option);
      if (code != null && !arguments.word(0).equals("x")) {
        call.launch(List.of(PartialString.of("node"), PartialString.of("-e"), code)).delegate();
        return;
      }
    }
    String command = Objects.requireNonNullElse(COMMANDS.exactly(arguments.word(0)), "");
    if (command.equals("test")) {
      call.opaque();
    } else if (command.equals("upgrade")) {
      for (String server : List.of("api.github.com", "github.com")) {
        ProxySelection.NODE.fetch(call, PartialString.of(server), "Bun's releases");
      }
    } else if (!command.equals("help") && !arguments.operands().isEmpty()) {
      run(call, open(call, arguments), command);
    }
  }

  private static boolean endsOptions(List<PartialString> operands) {
    String command = COMMANDS.exactly(operands.get(0).chars());
    return command == null
        || (operands.size() > 1 && Set.of("run", "x", "create").contains(command));
  }

  private static NodePackageManager open(ToolCall call, NoptArguments arguments) {
    PartialString cwd = arguments.value("cwd");
    NodeProject project = NodeProject.nearest(cwd == null ? call.cwd() : call.file(cwd));
    NodeProject root = project.root(call, NodePackageClient.BUN);
    NpmSettings settings = new NpmSettings(arguments);
    NpmSettings.inEnvironment(call, "bun_config_").forEach(settings::setIfAbsent);
    NpmSettings.inEnvironment(call, "npm_config_").forEach(settings::setIfAbsent);
    PartialString named = arguments.value("config");
    Map<String, PartialString> bunfig = new HashMap<>();
    read(call, call.fileFromEnv("XDG_CONFIG_HOME", call.home()).resolve(".bunfig.toml"), bunfig);
    read(call, named == null ? root.folder().resolve("bunfig.toml") : call.file(named), bunfig);
    // Whether bunfig.toml or .npmrc wins has changed between releases.
    Npmrc.load(call, settings, root.folder());
    bunfig.forEach(settings::setIfAbsent);
    bunfig.forEach(settings::addAlternative);
    return new NodePackageManager(call, NodePackageClient.BUN, settings, project, root);
  }

  private static void read(ToolCall call, FileRef file, Map<String, PartialString> found) {
    DocumentNode install = file.readConfig(DocumentFormat.TOML).get("install");
    Map<String, DocumentNode> registries =
        new HashMap<>(Map.of("registry", install.get("registry")));
    install
        .get("scopes")
        .entries()
        .forEach(
            (scope, value) ->
                registries.put((scope.startsWith("@") ? "" : "@") + scope + ":registry", value));
    registries.forEach(
        (key, value) -> {
          String url = value.get("url").textOr(value.textOr(""));
          PartialString address =
              url.startsWith("$") ? call.env(url.substring(1)) : PartialString.of(url);
          if (address != null && !address.isEmpty()) {
            found.put(key, address.from(key + " in " + value.origin()));
          }
        });
  }

  private static void run(ToolCall call, NodePackageManager bun, String command) {
    NoptArguments arguments = bun.settings().arguments();
    List<PartialString> operands = arguments.after(1);
    switch (command) {
      case "install" -> bun.install(operands);
      case "remove" -> bun.install(List.of());
      case "outdated" -> bun.outdated();
      case "audit" -> bun.downloads().registry("");
      case "info" -> bun.query(operands);
      case "publish" -> bun.publish(List.of(bun.project()), operands);
      case "x" -> bun.execOrFetch(arguments.values("package"), operands);
      case "create" -> bun.create(operands);
      case "exec" ->
          bun.scripts().execLine(call.cwd(), PartialString.join(" ", operands), List.of());
      case "pm" -> {
        switch (arguments.reportUnknownCommand(call, 1) ? "" : arguments.word(1)) {
          case "view" -> bun.query(arguments.after(2));
          case "whoami" -> bun.downloads().registry("");
          case "pack" -> bun.pack(bun.project());
          case "version" -> bun.bumpVersion(bun.project());
          case "trust", "scan" -> call.opaque();
          default -> {}
        }
      }
      default ->
          runFileOrScript(call, bun, command.equals("run") ? operands : arguments.operands());
    }
  }

  private static void runFileOrScript(
      ToolCall call, NodePackageManager bun, List<PartialString> argv) {
    if (argv.isEmpty()) {
      return;
    }
    PartialString name = argv.get(0);
    NoptArguments arguments = bun.settings().arguments();
    if (!PackageScripts.has(bun.project(), name)
        && (name.contains(".") || name.is("-"))
        && !name.endsWith(".sh")) {
      List<PartialString> node = new ArrayList<>(argv);
      node.add(0, PartialString.of("node"));
      call.launch(node).delegate();
    } else {
      for (NodeProject each :
          bun.select(arguments.values("filter"), arguments.isOn("workspaces"))) {
        bun.scripts().runOrExec(each, argv);
      }
    }
  }
}
