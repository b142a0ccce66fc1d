package dev.hostgate.tool.python;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.hostgate.document.DecodedText;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Reads a requirements or constraints file, with the options in it and the files it includes. */
final class RequirementsFile {
  private static final OptionTable OPTIONS = ToolTables.options("python/pip", "requirementsFile");

  private final ToolCall call;
  private final RequirementResolver resolver;
  private final Set<FileRef> open = new HashSet<>();
  private boolean constraints;

  RequirementsFile(ToolCall call, RequirementResolver resolver) {
    this.call = call;
    this.resolver = resolver;
  }

  void read(PartialString name) {
    read(name, call.cwd());
  }

  /** Reads constraints, which may name indexes and URLs but ask for no package by themselves. */
  void constrain(PartialString name) {
    constraints = true;
    read(name);
    constraints = false;
  }

  void read(PartialString name, FileRef folder) {
    if (Url.isNetworkUrl(name)) {
      resolver.fetch(name);
      unread();
      return;
    }
    PartialString path = name.startsWith("file://") ? name.substring("file://".length()) : name;
    FileRef file = name.is("-") ? call.stdin() : folder.resolve(path);
    if (open.add(file)) {
      resolver.once("file " + file.path().chars(), () -> read(file));
      open.remove(file);
    } else {
      call.unresolved(file + " includes itself");
    }
  }

  private void unread() {
    call.opaque();
    resolver.needIndex();
  }

  private void read(FileRef file) {
    String name = file.name();
    if (!file.exists()) {
      unread();
    } else if (name.startsWith("pylock.")) {
      PythonLockFile.read(call, file, resolver);
    } else if (Set.of("pyproject.toml", "setup.py", "setup.cfg").contains(name)) {
      Pyproject.at(file.resolve("..")).requireDependencies(call, resolver, Pyproject.ALL_EXTRAS);
    } else if (name.endsWith(".py")) {
      Pyproject.inScript(call, file).requireDependencies(call, resolver, "");
    } else {
      lines(decode(Objects.requireNonNullElse(file.readConfig(), "")), file);
    }
  }

  /** Undoes UTF-16 and UTF-32, in which PowerShell writes. Addresses are ASCII in practice. */
  private static String decode(String text) {
    boolean wide = text.indexOf('\0') >= 0;
    String plain =
        wide
            ? CharMatcher.inRange('\1', '~')
                .or(CharMatcher.inRange('\uFDD0', '\uFDD3'))
                .retainFrom(text)
            : text;
    return DecodedText.withoutMark(plain);
  }

  private void lines(String text, FileRef file) {
    StringBuilder joined = new StringBuilder();
    int number = 0;
    int first = 0;
    // The line ends of Python's splitlines.
    CharMatcher ends = CharMatcher.anyOf("\n\r\f\u000B\u001C\u001D\u001E\u0085\u2028\u2029");
    for (String line : Splitter.on(ends).split(text.replace("\r\n", "\n") + "\n")) {
      number++;
      first = joined.isEmpty() ? number : first;
      boolean comment = line.stripLeading().startsWith("#");
      if (line.endsWith("\\") && !comment) {
        joined.append(line, 0, line.length() - 1);
      } else {
        String content = withoutComment(joined.append(comment ? "" : line).toString()).strip();
        joined.setLength(0);
        if (!content.isEmpty()) {
          line(
              PythonSettingValues.expand(call, PartialString.of(content).from(file.at(first))),
              file);
        }
      }
    }
  }

  private static String withoutComment(String line) {
    for (int at = line.indexOf('#'); at >= 0; at = line.indexOf('#', at + 1)) {
      if (at == 0 || Character.isWhitespace(line.charAt(at - 1))) {
        return line.substring(0, at);
      }
    }
    return line;
  }

  private void line(PartialString line, FileRef file) {
    if (!line.startsWith("-")) {
      // Options after a requirement apply to it alone, and name no index.
      int options = line.chars().indexOf(" -");
      if (!constraints || line.contains("/") || !line.isKnown()) {
        resolver.require(options < 0 ? line : line.substring(0, options), call.cwd());
      }
      return;
    }
    call.step();
    ParsedOptions options = OPTIONS.parse(call, PythonSettingValues.arguments(line));
    PackageIndexes indexes = resolver.indexes();
    PartialString main = options.value("-i");
    if (main != null && resolver.rules() == RequirementResolver.InstallerRules.PIP) {
      indexes.replaceAll(main);
    }
    indexes.setMainIfAbsent(main);
    if (options.has("--no-index")) {
      indexes.turnOff();
    }
    options.values("--extra-index-url").forEach(indexes::addExtra);
    options.values("-f").forEach(indexes::addLinks);
    options.values("-e").forEach(project -> resolver.require(project, call.cwd()));
    for (PartialString included : Iterables.concat(options.values("-r"), options.values("-c"))) {
      read(included, Objects.requireNonNullElse(file.parent(), file));
    }
  }
}
