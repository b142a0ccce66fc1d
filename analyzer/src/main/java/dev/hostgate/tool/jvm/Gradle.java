package dev.hostgate.tool.jvm;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** gradle and its wrapper. Build scripts are code, so every build is opaque. */
public final class Gradle implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("jvm/gradle", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    FileRef folder = place(call, options, "--project-dir", call.cwd());
    FileRef userHome =
        place(
            call,
            options,
            "--gradle-user-home",
            call.fileFromEnv("GRADLE_USER_HOME", call.accountHome().resolve(".gradle")));
    FileRef root = rootOf(folder);
    boolean builds = !options.has("--help", "--version", "--stop", "--status");
    if (builds) {
      call.opaque();
    }
    boolean online = builds && !options.has("--offline");
    if (!online && !call.program().equals("gradlew")) {
      return;
    }
    Map<String, PartialString> properties = properties(call, options, root, userHome);
    if (call.program().equals("gradlew")) {
      BuildWrappers.gradle(call, userHome, properties);
    }
    if (online) {
      build(call, options, properties, root, userHome);
    }
  }

  private static void build(
      ToolCall call,
      ParsedOptions options,
      Map<String, PartialString> properties,
      FileRef root,
      FileRef userHome) {
    boolean publishes = false;
    for (PartialString task : options.operands()) {
      String name = Ascii.toLowerCase(ArgumentLists.last(task.split(':')).chars());
      publishes |=
          !task.isKnown()
              || ((name.startsWith("pub") || name.startsWith("upload")) && !name.endsWith("local"));
      if (task.maySplit()) {
        call.unresolved(task.explain("the list of arguments"));
      }
    }
    GradleScripts scripts = new GradleScripts(call, properties, publishes);
    for (String ending : GradleScripts.ENDINGS) {
      scripts.read(userHome.resolve("init" + ending));
      userHome.glob("init.d/*" + ending).forEach(scripts::read);
    }
    for (String option : List.of("--init-script", "--settings-file", "--build-file")) {
      options.values(option).forEach(path -> scripts.read(call.file(path)));
    }
    options.values("--include-build").forEach(path -> scripts.readBuild(call.file(path)));
    scripts.readBuild(root);
    scripts.readProject(place(call, options, "--project-dir", call.cwd()));
    scripts.finish(options.operands().contains(PartialString.of("init")));
    if (options.has("--scan")) {
      call.unresolved("--scan uploads to a server that a plugin chooses");
    }
    PartialString distribution = SettingTexts.option(options, "--gradle-distribution-url");
    if (distribution != null) {
      JavaProperties.fetch(call, properties, distribution);
    }
  }

  private static FileRef place(
      ToolCall call, ParsedOptions options, String option, FileRef fallback) {
    PartialString path = options.value(option);
    return path == null ? fallback : call.file(path);
  }

  private static FileRef rootOf(FileRef folder) {
    for (FileRef each : folder.upward()) {
      if (GradleScripts.ENDINGS.stream()
          .anyMatch(ending -> each.resolve("settings" + ending).exists())) {
        return each;
      }
    }
    return folder;
  }

  /** Returns project and system properties together. */
  private static Map<String, PartialString> properties(
      ToolCall call, ParsedOptions options, FileRef root, FileRef userHome) {
    Map<String, PartialString> properties = new HashMap<>();
    for (FileRef folder : List.of(root, userHome)) {
      JavaProperties.read(call, folder.resolve("gradle.properties"))
          .forEach((name, value) -> properties.put(name.replace("systemProp.", ""), value));
    }
    String prefix = "ORG_GRADLE_PROJECT_";
    for (String name : call.envNames()) {
      PartialString value = name.startsWith(prefix) ? SettingTexts.variable(call, name) : null;
      if (value != null) {
        properties.put(name.substring(prefix.length()), value);
      }
    }
    JavaProperties.define(
        call, properties, JavaProperties.inVariables(call, "JAVA_OPTS", "GRADLE_OPTS"));
    JavaProperties.define(call, properties, options.values("--system-prop"));
    JavaProperties.define(call, properties, options.values("--project-prop"));
    return properties;
  }
}
