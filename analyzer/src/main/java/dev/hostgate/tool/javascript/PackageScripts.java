package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Runs package scripts and installed tools, in the environment that a package manager gives. */
final class PackageScripts {
  private static final Set<String> NOT_EXPORTED =
      Set.of("workspace", "workspaces", "include-workspace-root", "workspace-root", "prefix");

  private final ToolCall call;
  private final NodePackageClient client;
  private final NpmSettings settings;

  PackageScripts(ToolCall call, NodePackageClient client, NpmSettings settings) {
    this.call = call;
    this.client = client;
    this.settings = settings;
  }

  static boolean has(NodeProject project, PartialString name) {
    return project.manifest().get("scripts", name.chars()).isPresent();
  }

  /** Runs a script that the user asked for, between its pre and post scripts. */
  void run(NodeProject project, PartialString name, List<PartialString> args) {
    if (!project.manifest().isPresent() || (name.is("start") && !has(project, name))) {
      call.opaque(); // Without a start script, server.js is run.
    }
    if (name.isKnown() && !name.startsWith("/")) {
      if (has(project, name)) {
        withHooks(project, name.chars(), args);
      }
      return;
    }
    // An unknown name, or pnpm's /pattern/, may pick any script.
    for (String each : project.manifest().get("scripts").entries().keySet()) {
      if (each.startsWith(literalStart(name))) {
        runOne(project, each, args);
      }
    }
  }

  private static String literalStart(PartialString name) {
    if (!name.startsWith("/^") || name.contains("|") || !name.endsWith("/")) {
      return "";
    }
    String body = name.knownPrefix().substring(2);
    int end = CharMatcher.anyOf("\\.[(*?{+$/").indexIn(body);
    boolean optional = end > 0 && "*?{".indexOf(body.charAt(end)) >= 0;
    return body.substring(0, Math.max(0, optional ? end - 1 : end));
  }

  private void withHooks(NodeProject project, String name, List<PartialString> args) {
    if (client != NodePackageClient.YARN_BERRY) {
      lifecycle(project, "pre" + name);
    }
    runOne(project, name, args);
    if (client != NodePackageClient.YARN_BERRY) {
      lifecycle(project, "post" + name);
    }
  }

  /** Runs the scripts of these events, unless scripts are off. */
  void lifecycle(NodeProject project, String... events) {
    if (!settings.isOn("ignore-scripts")) {
      for (String event : events) {
        runOne(project, event, List.of());
      }
    }
  }

  private void runOne(NodeProject project, String name, List<PartialString> args) {
    DocumentNode manifest = project.manifest();
    DocumentNode script = manifest.get("scripts", name);
    if (script.text() == null) {
      return;
    }
    call.step();
    ChildLaunch launch = shell(PartialString.of(script.textOr("")), args);
    launch.env("npm_lifecycle_event", PartialString.of(name)).env("INIT_CWD", call.cwd().path());
    for (String field : List.of("name", "version")) {
      launch.env("npm_package_" + field, PartialString.of(manifest.get(field).textOr("")));
    }
    exportConfig(launch, "npm_package_config", manifest.get("config"));
    start(launch.via("script " + name + " in " + script.origin()), project.folder());
  }

  private void exportConfig(ChildLaunch launch, String name, DocumentNode value) {
    call.step();
    if (value.text() != null) {
      launch.env(name, PartialString.of(value.textOr("")).from("config in " + value.origin()));
    }
    value.entries().forEach((key, inner) -> exportConfig(launch, name + "_" + key, inner));
  }

  private ChildLaunch shell(PartialString script, List<PartialString> args) {
    PartialString shell = settings.get("script-shell");
    List<PartialString> argv = new ArrayList<>();
    argv.add(shell == null ? PartialString.of("/bin/sh") : shell);
    argv.add(PartialString.of("-c"));
    argv.add(args.isEmpty() ? script : script.strip().plus(" \"$@\""));
    argv.add(PartialString.of("sh"));
    argv.addAll(args);
    return call.launch(argv);
  }

  /** Runs a line of shell with the installed tools on PATH. */
  void execLine(FileRef folder, PartialString line, List<PartialString> args) {
    start(shell(line, args), folder);
  }

  /** Runs a program with the installed tools on PATH. */
  void exec(FileRef folder, List<PartialString> argv) {
    if (!argv.isEmpty()) {
      start(call.launch(argv), folder);
    }
  }

  /** Runs a script, or else the tool of that name. */
  void runOrExec(NodeProject project, List<PartialString> argv) {
    if (argv.isEmpty()) {
      return;
    }
    PartialString name = argv.get(0);
    if (has(project, name) || !name.isKnown()) {
      run(project, name, argv.subList(1, argv.size()));
    } else {
      exec(project.folder(), argv);
    }
  }

  private void start(ChildLaunch launch, FileRef folder) {
    List<PartialString> path = new ArrayList<>();
    for (FileRef above : folder.upward()) {
      FileRef tools = above.resolve("node_modules/.bin");
      if (tools.exists()) {
        path.add(tools.path());
      }
    }
    if (!path.isEmpty()) {
      path.add(Objects.requireNonNullElse(call.env("PATH"), PartialString.EMPTY));
      launch.env("PATH", PartialString.join(":", path));
    }
    // Options reach scripts, and so a nested npm, as variables.
    settings
        .arguments()
        .forEach(
            (name, value) -> {
              if (!NOT_EXPORTED.contains(name)) {
                launch.env("npm_config_" + name.replace('-', '_'), value);
              }
            });
    launch.in(folder).run();
  }
}
