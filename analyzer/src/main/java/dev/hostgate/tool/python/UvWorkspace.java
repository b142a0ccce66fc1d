package dev.hostgate.tool.python;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import java.util.ArrayList;
import java.util.List;

/** The projects that uv resolves together, with one lock file and one environment. */
record UvWorkspace(Pyproject root, List<Pyproject> projects) {
  static UvWorkspace around(ToolCall call, FileRef start) {
    Pyproject nearest = Pyproject.nearest(start);
    for (FileRef folder : nearest.exists() ? nearest.folder().upward() : List.<FileRef>of()) {
      Pyproject candidate =
          folder.path().equals(nearest.folder().path()) ? nearest : Pyproject.at(folder);
      DocumentNode workspace = candidate.tool("uv").get("workspace");
      if (workspace.isPresent()) {
        List<Pyproject> projects = new ArrayList<>(List.of(candidate));
        for (String pattern : workspace.get("members").texts()) {
          for (FileRef manifest : folder.glob(pattern + "/pyproject.toml")) {
            call.step();
            projects.add(Pyproject.at(manifest.resolve("..")));
          }
        }
        if (projects.stream()
            .anyMatch(each -> each.folder().path().equals(nearest.folder().path()))) {
          return new UvWorkspace(candidate, projects);
        }
      }
    }
    return new UvWorkspace(nearest, List.of(nearest));
  }

  /** Tells whether there is something for {@code uv run} to install. */
  boolean isManaged() {
    boolean project =
        root.data().get("project").isPresent()
            || root.data().get("dependency-groups").isPresent()
            || root.tool("uv").get("workspace").isPresent();
    return project && !root.tool("uv").get("managed").textOr("").equals("false");
  }

  /** Resolves every dependency, extra and group, as locking does. */
  void lock(ToolCall call, RequirementResolver resolver) {
    for (Pyproject project : projects) {
      project.requireDependencies(call, resolver, Pyproject.ALL_EXTRAS);
      project.requireGroups(resolver);
    }
    // The root's sources apply to the members' dependencies too.
    if (projects.size() > 1 && resolver.usesSources()) {
      root.requireTables(resolver, root.tool("uv").get("sources"));
    }
  }

  /** Downloads what is locked, and builds the projects that are packages. */
  void sync(ToolCall call, RequirementResolver resolver, boolean withProjects) {
    FileRef lock = root.folder().resolve("uv.lock");
    PythonLockFile.read(call, lock, resolver);
    if (!root.exists()) {
      resolver.needIndex();
    }
    for (Pyproject project : withProjects ? projects : List.<Pyproject>of()) {
      String packaged = project.tool("uv").get("package").textOr("");
      if (packaged.equals("true")
          || (packaged.isEmpty() && project.data().get("build-system").isPresent())) {
        resolver.needBuildTools();
        project.requireBuildTools(resolver);
      }
    }
  }
}
