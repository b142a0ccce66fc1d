package dev.hostgate.tool.jvm;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** mvn, its daemon and its wrapper. Plugins are code, so every build is opaque. */
public final class Maven implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("jvm/maven", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions typed = OPTIONS.parse(call.args());
    PartialString named = typed.value("--file");
    FileRef pom = MavenProject.pomAt(named == null ? call.cwd() : call.file(named));
    FileRef config = SettingTexts.folderOf(pom).findUpward(".mvn");
    if (call.program().equals("mvnw")) {
      BuildWrappers.maven(call);
    }
    if (typed.has("--help", "--version", "-emp", "-ep", "--stop", "--status")) {
      return;
    }
    call.opaque();
    ParsedOptions options =
        OPTIONS.parse(ArgumentLists.concat(defaultArguments(call, config), call.args()));
    if (options.has("--offline")) {
      return;
    }
    Map<String, PartialString> properties = new HashMap<>();
    String jvm = config == null ? null : config.resolve("jvm.config").readConfig();
    JavaProperties.define(
        call, properties, JavaProperties.among(PartialString.of(jvm == null ? "" : jvm)));
    JavaProperties.define(call, properties, JavaProperties.inVariables(call, "MAVEN_OPTS"));
    JavaProperties.define(call, properties, options.values("--define"));
    MavenSettings settings = new MavenSettings(call, options, properties);
    if (!settings.isOffline()) {
      options.reportDoubts(call);
      List<MavenProject> projects = projects(call, pom, options, settings, properties);
      projects.forEach(MavenProject::download);
      options.operands().forEach(goal -> goal(call, goal, projects, settings, properties));
    }
  }

  private static List<PartialString> defaultArguments(ToolCall call, @Nullable FileRef config) {
    List<PartialString> args = new ArrayList<>();
    if (config != null) {
      for (String line : SettingTexts.lines(config.resolve("maven.config"))) {
        if (!line.startsWith("#")) {
          args.addAll(ArgumentLists.words(PartialString.of(line)));
        }
      }
    }
    PartialString more = call.firstEnv("MAVEN_ARGS");
    return more == null ? args : ArgumentLists.concat(args, ArgumentLists.words(more.asWords()));
  }

  private static List<MavenProject> projects(
      ToolCall call,
      FileRef pom,
      ParsedOptions options,
      MavenSettings settings,
      Map<String, PartialString> properties) {
    List<PartialString> profiles =
        ArgumentLists.commaSeparated(options.values("--activate-profiles"));
    profiles.stream()
        .filter(profile -> !profile.isKnown())
        .forEach(profile -> call.unresolved(profile.explain("the profile")));
    List<MavenProject> projects = new ArrayList<>();
    Set<PartialString> seen = new HashSet<>();
    Deque<FileRef> pending = new ArrayDeque<>(List.of(pom));
    while (!pending.isEmpty()) {
      call.step();
      FileRef file = pending.remove();
      if (seen.add(file.path())) {
        MavenProject project = new MavenProject(call, file, settings, profiles, properties);
        projects.add(project);
        if (!options.has("--non-recursive")) {
          pending.addAll(project.modules());
        }
      }
    }
    return projects;
  }

  private static void goal(
      ToolCall call,
      PartialString goal,
      List<MavenProject> projects,
      MavenSettings settings,
      Map<String, PartialString> properties) {
    if (!goal.isKnown()) {
      call.unresolved(goal.explain("the goal"));
    }
    String name = ArgumentLists.last(goal.split(':')).split('@').get(0).chars();
    if (name.equals("site-deploy") || goal.is("site:deploy")) {
      projects.forEach(project -> project.upload("site"));
    } else if (name.equals("deploy")) {
      projects.forEach(MavenProject::deploy);
    } else if (name.endsWith("deploy-file")) {
      PartialString url =
          properties.getOrDefault("url", PartialString.unknown("set in a plugin's configuration"));
      settings.request(url, "the target of deploy");
    } else if (goal.startsWith("release:") || goal.startsWith("scm:") || goal.startsWith("jib:")) {
      call.unresolved("the plugin " + goal.split(':').get(0) + " has destinations of its own");
    } else if (name.equals("get") || name.equals("generate")) {
      for (String property : List.of("remoteRepositories", "repoUrl", "archetypeRepository")) {
        PartialString list = properties.getOrDefault(property, PartialString.EMPTY);
        for (PartialString repository : ArgumentLists.commaSeparated(List.of(list))) {
          String id = repository.contains("::") ? repository.split(':').get(0).chars() : "temp";
          settings.download(id, MavenProject.afterId(repository));
        }
      }
    }
  }
}
