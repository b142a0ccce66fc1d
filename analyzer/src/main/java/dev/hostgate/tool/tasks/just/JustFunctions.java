package dev.hostgate.tool.tasks.just;

import com.google.common.base.Ascii;
import com.google.common.io.Files;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.task.TaskPlatform;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.ShellQuoting;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The built-in functions of just. The value of any other is unknown. */
record JustFunctions(JustScope scope) {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(?:(\\w++)|\\{(\\w++)(?::-([^}]*+))?})|^~");

  PartialString apply(String name, List<PartialString> args) {
    PartialString unknown = PartialString.unknown("the value of " + name + "()");
    PartialString first = ArgumentLists.first(args);
    return switch (name.replace("_directory", "_dir")) {
      case "f" -> PartialString.join("", args);
      case "x" -> expandVariables(first);
      case "env", "env_var", "env_var_or_default" -> {
        PartialString value = first.isKnown() ? scope.environment(first.chars()) : unknown;
        yield value != null ? value : args.size() > 1 ? args.get(1) : unknown;
      }
      case "os" -> PartialString.of(TaskPlatform.name("macos"));
      case "os_family" -> PartialString.of("unix");
      case "arch" -> TaskPlatform.ARCHITECTURE;
      case "num_cpus", "just_pid" -> PartialString.unknown(Hole.NUMBER, unknown.source());
      case "uuid", "sha256", "sha256_file", "blake3", "blake3_file" ->
          PartialString.unknown(Hole.WORD, unknown.source());
      case "just_executable" -> PartialString.of("just");
      case "require" -> first;
      case "justfile" -> scope.root().module.file.path();
      case "justfile_dir" -> scope.root().module.folder().path();
      case "module_file" -> scope.module.file.path();
      case "module_dir" -> scope.module.folder().path();
      case "invocation_dir", "invocation_dir_native" -> scope.call.cwd().path();
      case "home_dir" -> scope.call.home().path();
      case "absolute_path", "canonicalize" -> scope.folder().resolve(first).path();
      case "path_exists" ->
          PartialString.of(
              String.valueOf(
                  first.isKnown()
                      ? scope.folder().resolve(first).exists()
                      : scope.budget.either()));
      case "read" -> Objects.requireNonNullElse(scope.folder().resolve(first).read(), unknown);
      case "join" -> PartialString.join("/", args);
      case "quote" -> ShellQuoting.quote(first);
      case "trim" -> first.strip();
      case "error" -> PartialString.EMPTY;
      default -> {
        String value =
            args.stream().allMatch(PartialString::isKnown) ? onStrings(name, args) : null;
        yield value == null ? unknown : first.derive(value);
      }
    };
  }

  private @Nullable String onStrings(String name, List<PartialString> args) {
    String first = ArgumentLists.first(args).chars();
    String second = args.size() > 1 ? args.get(1).chars() : "";
    String third = ArgumentLists.last(args).chars();
    return switch (name) {
      case "lowercase" -> Ascii.toLowerCase(first);
      case "uppercase" -> Ascii.toUpperCase(first);
      case "trim_start" -> first.stripLeading();
      case "trim_end" -> first.stripTrailing();
      case "trim_start_match" ->
          first.startsWith(second) ? first.substring(second.length()) : first;
      case "trim_end_match" ->
          first.endsWith(second) ? first.substring(0, first.length() - second.length()) : first;
      case "file_name" -> first.substring(first.lastIndexOf('/') + 1);
      case "file_stem" -> Files.getNameWithoutExtension(first);
      case "extension" -> Files.getFileExtension(first);
      case "parent_directory", "parent_dir" ->
          first.contains("/") ? StringUtils.substringBeforeLast(first, "/") : null;
      case "replace" -> {
        scope.budget.text(
            (int) Math.min(Integer.MAX_VALUE, (long) (first.length() + 1) * third.length()));
        yield first.replace(second, third);
      }
      default -> null;
    };
  }

  private PartialString expandVariables(PartialString template) {
    Matcher reference = VARIABLE.matcher(template.chars());
    return PartialString.of(
        reference.replaceAll(
            match -> {
              String name = StringUtils.firstNonEmpty(match.group(1), match.group(2), "HOME");
              PartialString value = scope.call.env(name);
              if (value == null && match.group(3) == null) {
                throw new UnreadableTaskFileException();
              }
              return Matcher.quoteReplacement(value == null ? match.group(3) : value.chars());
            }));
  }
}
