package dev.hostgate.tool.python;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The interpreters that uv downloads, when told to or when none that fits is installed. */
final class PythonDownloads {
  private static final Pattern MINOR =
      Pattern.compile("^(?:cpython|python)?[@-]?(>=|==|~=)?\\s*+3\\.(\\d{1,2})");
  private static final String PIN = ".python-version";
  private static final int NEWEST_MINOR = 20;

  private PythonDownloads() {}

  static void fetch(
      UvSettings settings,
      RequirementResolver resolver,
      @Nullable PartialString mirror,
      String why) {
    list(settings, resolver);
    PartialString configured =
        mirror == null ? settings.configured("python-install-mirror") : mirror;
    if (configured != null) {
      resolver.fetch(configured);
    } else {
      releases(resolver, why);
    }
  }

  /** The list of downloads is built in, unless a setting names another. */
  static void list(UvSettings settings, RequirementResolver resolver) {
    PartialString list = settings.value("python-downloads-json-url");
    if (list != null) {
      resolver.fetch(list);
    }
  }

  /** Reports Astral's download server, and GitHub, on which uv falls back. */
  static void releases(RequirementResolver resolver, String why) {
    resolver.fetch(PartialString.of("https://releases.astral.sh").from(why));
    resolver.fetch(PartialString.of("https://github.com").from(why));
  }

  /** Reports a download if a version is asked for that is neither on PATH nor managed by uv. */
  static void ensure(
      ToolCall call, UvSettings settings, RequirementResolver resolver, Pyproject project) {
    PartialString request = request(call, settings, project);
    if (request != null) {
      ensure(call, settings, resolver, request, project.folder());
    }
  }

  static void ensure(
      ToolCall call,
      UvSettings settings,
      RequirementResolver resolver,
      PartialString request,
      FileRef project) {
    PartialString policy = settings.configured("python-downloads");
    if (settings.options().has("--no-python-downloads")
        || PythonSettingValues.isFalse(policy)
        || (policy != null && (policy.is("never") || policy.is("manual")))) {
      return;
    }
    if (!isInstalled(call, request, project)) {
      fetch(settings, resolver, null, "a Python that is not installed");
    }
  }

  private static @Nullable PartialString request(
      ToolCall call, UvSettings settings, Pyproject project) {
    PartialString given =
        PythonSettingValues.option(call, settings.options(), "--python", "UV_PYTHON");
    FileRef pin = given == null ? project.folder().findUpward(PIN) : null;
    String pinned = pin == null ? null : pin.readConfig();
    if (pinned != null) {
      return PartialString.of(pinned).from(PIN);
    }
    return given != null
        ? given
        : PythonSettingValues.setting(project.metadata(), "requires-python");
  }

  private static boolean isInstalled(ToolCall call, PartialString request, FileRef project) {
    Matcher version = MINOR.matcher(request.chars().strip());
    if (!version.lookingAt()) {
      return request.isKnown() || request.contains("/");
    }
    FileRef data = call.fileFromEnv("XDG_DATA_HOME", call.home().resolve(".local/share"));
    FileRef managed = call.fileFromEnv("UV_PYTHON_INSTALL_DIR", data.resolve("uv/python"));
    int oldest = Integer.parseInt(version.group(2));
    int newest = ">=".equals(version.group(1)) ? NEWEST_MINOR : oldest;
    for (int minor = oldest; minor <= newest; minor++) {
      String name = "python3." + minor;
      if (project.resolve(".venv/bin/" + name).exists()
          || isOnPath(call, name, oldest < newest || request.origins().contains(PIN))
          || !managed.glob("cpython-3." + minor + ".*").isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /**
   * pyenv has a shim for each of its versions, but only the selected one works. {@code selected}
   * says that the request is a range, or the pin that pyenv obeys too.
   */
  private static boolean isOnPath(ToolCall call, String name, boolean selected) {
    for (PartialString entry :
        Objects.requireNonNullElse(call.env("PATH"), PartialString.EMPTY).split(':')) {
      FileRef folder = call.file(entry);
      if (entry.isKnown() && folder.resolve(name).exists()) {
        PartialString global =
            entry.endsWith("/shims") ? folder.resolve("../version").read() : null;
        if (selected
            || !entry.endsWith("/shims")
            || (global != null && global.contains(name.substring("python".length())))) {
          return true;
        }
      }
    }
    return false;
  }
}
