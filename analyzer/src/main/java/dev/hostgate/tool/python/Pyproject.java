package dev.hostgate.tool.python;

import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A project's folder and its pyproject.toml, which may be missing; or a script's inline one. */
record Pyproject(FileRef folder, DocumentNode data) {
  static final String ALL_EXTRAS = "*";

  static Pyproject at(FileRef folder) {
    return new Pyproject(folder, folder.resolve("pyproject.toml").readConfig(DocumentFormat.TOML));
  }

  static Pyproject nearest(FileRef start) {
    FileRef file = start.findUpward("pyproject.toml");
    return at(file == null ? start : Objects.requireNonNullElse(file.parent(), start));
  }

  /** Reads the block of PEP 723. Its keys are those of {@code [project]}, at the top. */
  static Pyproject inScript(ToolCall call, FileRef script) {
    FileRef folder = Objects.requireNonNullElse(script.parent(), script);
    PartialString text = script.read();
    if (text == null || !text.contains("# /// script")) {
      return new Pyproject(folder, DocumentNode.MISSING);
    }
    StringBuilder toml = new StringBuilder();
    boolean inside = false;
    for (PartialString line : text.lines()) {
      String content = line.chars().stripTrailing();
      if (inside && (content.equals("# ///") || !content.startsWith("#"))) {
        break;
      }
      toml.append(inside ? content.substring(1) : "").append('\n');
      inside |= content.endsWith("# /// script");
    }
    try {
      return new Pyproject(folder, DocumentFormat.TOML.parse(toml.toString(), script.toString()));
    } catch (MalformedDocumentException e) {
      call.unresolved("the inline metadata of " + script + " is not valid TOML");
      return new Pyproject(folder, DocumentNode.MISSING);
    }
  }

  boolean exists() {
    return data.isPresent();
  }

  /** Returns the table of PEP 621, or a script's inline metadata. */
  DocumentNode metadata() {
    return data.get("project").isPresent() ? data.get("project") : data;
  }

  DocumentNode tool(String name) {
    return data.get("tool", name);
  }

  void requireBuildTools(RequirementResolver resolver) {
    require(resolver, data.get("build-system", "requires"));
  }

  /** Adds the dependencies, and those of the comma-separated {@code extras}. */
  void requireDependencies(ToolCall call, RequirementResolver resolver, String extras) {
    require(resolver, metadata().get("dependencies"));
    Set<String> wanted = new HashSet<>();
    Splitter.on(',').split(extras).forEach(extra -> wanted.add(RequirementResolver.nameOf(extra)));
    Map<String, DocumentNode> optional = metadata().get("optional-dependencies").entries();
    String own = RequirementResolver.nameOf(metadata().get("name").textOr(""));
    // An extra may ask for others through the project's own name.
    boolean all =
        extras.equals(ALL_EXTRAS)
            || (!extras.isEmpty()
                && optional.values().stream()
                    .flatMap(list -> list.texts().stream())
                    .anyMatch(each -> RequirementResolver.nameOf(each).equals(own)));
    optional.forEach(
        (extra, list) -> {
          if (all || wanted.contains(RequirementResolver.nameOf(extra))) {
            require(resolver, list);
          }
        });
    requireTables(resolver, tool("poetry").get("dependencies"));
    boolean dynamic =
        metadata().get("dynamic").texts().stream()
            .anyMatch(field -> field.endsWith("dependencies"));
    if (dynamic || !(data.get("project").isPresent() || data.get("dependencies").isPresent())) {
      requireComputed(call, resolver);
    }
  }

  /** The build backend works these out. setuptools' declarative forms can be read. */
  private void requireComputed(ToolCall call, RequirementResolver resolver) {
    resolver.needIndex();
    for (String file : tool("setuptools").get("dynamic", "dependencies", "file").texts()) {
      new RequirementsFile(call, resolver).read(PartialString.of(file), folder);
    }
    PartialString declared =
        IniFile.read(call, folder.resolve("setup.cfg")).section("options").get("install-requires");
    for (PartialString line : declared == null ? List.<PartialString>of() : declared.lines()) {
      if (line.contains("@")) {
        resolver.require(line, folder);
      }
    }
  }

  /** Adds the dependency groups, in the standard's form and each tool's own. */
  void requireGroups(RequirementResolver resolver) {
    data.get("dependency-groups").entries().values().forEach(group -> require(resolver, group));
    tool("pdm")
        .get("dev-dependencies")
        .entries()
        .values()
        .forEach(group -> require(resolver, group));
    for (String key :
        List.of("dev-dependencies", "override-dependencies", "constraint-dependencies")) {
      require(resolver, tool("uv").get(key));
    }
    requireTables(resolver, tool("poetry").get("dev-dependencies"));
    for (DocumentNode group : tool("poetry").get("group").entries().values()) {
      requireTables(resolver, group.get("dependencies"));
    }
  }

  /** Adds what {@code --group [path:]name} asks for, and as groups include others, those too. */
  static void requireGroup(ToolCall call, RequirementResolver resolver, PartialString group) {
    int colon = group.chars().lastIndexOf(':');
    Pyproject project =
        at(colon < 0 ? call.cwd() : call.file(group.substring(0, colon)).resolve(".."));
    project.requireGroups(resolver);
    resolver.needIndex();
  }

  /** Adds a list of requirements, each from the source that {@code [tool.uv.sources]} gives it. */
  void require(RequirementResolver resolver, DocumentNode list) {
    Map<String, DocumentNode> sources = new HashMap<>();
    if (resolver.usesSources() && !list.items().isEmpty()) {
      tool("uv")
          .get("sources")
          .entries()
          .forEach((name, source) -> sources.put(RequirementResolver.nameOf(name), source));
    }
    for (DocumentNode item : list.items()) {
      String requirement = item.textOr("");
      DocumentNode source =
          sources.getOrDefault(RequirementResolver.nameOf(requirement), DocumentNode.MISSING);
      if (source.isPresent()) {
        nameIndexes(resolver.indexes());
        alternatives(resolver, source);
      } else {
        // PDM writes an editable dependency as in a requirements file.
        String plain = requirement.startsWith("-e ") ? requirement.substring(3) : requirement;
        resolver.require(PartialString.of(plain).from("dependency in " + item.origin()), folder);
      }
    }
  }

  /** A source may name an index of its own file, whichever file the settings come from. */
  private void nameIndexes(PackageIndexes indexes) {
    for (DocumentNode index : tool("uv").get("index").items()) {
      indexes.name(
          index.get("name").textOr(""),
          Objects.requireNonNullElse(
              PythonSettingValues.setting(index, "url"), PartialString.EMPTY));
    }
  }

  /** Adds a map from names to versions or sources. */
  void requireTables(RequirementResolver resolver, DocumentNode dependencies) {
    dependencies.entries().values().forEach(dependency -> alternatives(resolver, dependency));
  }

  private void alternatives(RequirementResolver resolver, DocumentNode source) {
    for (DocumentNode table :
        source.type() == DocumentNode.Type.LIST ? source.items() : List.of(source)) {
      if (!resolver.source(table, folder) || table.get("marker").isPresent()) {
        resolver.needIndex();
      }
    }
  }
}
