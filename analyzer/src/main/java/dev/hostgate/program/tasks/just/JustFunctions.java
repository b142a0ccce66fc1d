package dev.hostgate.program.tasks.just;

import com.google.common.base.Ascii;
import com.google.common.io.Files;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.tasks.Platform;
import dev.hostgate.program.tasks.UnreadableException;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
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

  Text apply(String name, List<Text> args) {
    Text unknown = Text.unknown("the value of " + name + "()");
    Text first = Arguments.first(args);
    return switch (name.replace("_directory", "_dir")) {
      case "f" -> Text.join("", args);
      case "x" -> expandVariables(first);
      case "env", "env_var", "env_var_or_default" -> {
        Text value = first.isKnown() ? scope.environment(first.chars()) : unknown;
        yield value != null ? value : args.size() > 1 ? args.get(1) : unknown;
      }
      case "os" -> Text.of(Platform.name("macos"));
      case "os_family" -> Text.of("unix");
      case "arch" -> Platform.ARCHITECTURE;
      case "num_cpus", "just_pid" -> Text.unknown(Hole.NUMBER, unknown.source());
      case "uuid", "sha256", "sha256_file", "blake3", "blake3_file" ->
          Text.unknown(Hole.WORD, unknown.source());
      case "just_executable" -> Text.of("just");
      case "require" -> first;
      case "justfile" -> scope.root().module.file.path();
      case "justfile_dir" -> scope.root().module.folder().path();
      case "module_file" -> scope.module.file.path();
      case "module_dir" -> scope.module.folder().path();
      case "invocation_dir", "invocation_dir_native" -> scope.call.cwd().path();
      case "home_dir" -> scope.call.home().path();
      case "absolute_path", "canonicalize" -> scope.folder().resolve(first).path();
      case "path_exists" ->
          Text.of(
              String.valueOf(
                  first.isKnown()
                      ? scope.folder().resolve(first).exists()
                      : scope.allowance.either()));
      case "read" -> Objects.requireNonNullElse(scope.folder().resolve(first).read(), unknown);
      case "join" -> Text.join("/", args);
      case "quote" -> first.derive("'" + first.chars().replace("'", "'\\''") + "'");
      case "trim" -> first.strip();
      case "error" -> Text.EMPTY;
      default -> {
        String value = args.stream().allMatch(Text::isKnown) ? onStrings(name, args) : null;
        yield value == null ? unknown : first.derive(value);
      }
    };
  }

  private @Nullable String onStrings(String name, List<Text> args) {
    String first = Arguments.first(args).chars();
    String second = args.size() > 1 ? args.get(1).chars() : "";
    String third = Arguments.last(args).chars();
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
        scope.allowance.text(
            (int) Math.min(Integer.MAX_VALUE, (long) (first.length() + 1) * third.length()));
        yield first.replace(second, third);
      }
      default -> null;
    };
  }

  private Text expandVariables(Text template) {
    Matcher reference = VARIABLE.matcher(template.chars());
    return Text.of(
        reference.replaceAll(
            match -> {
              String name = StringUtils.firstNonEmpty(match.group(1), match.group(2), "HOME");
              Text value = scope.call.env(name);
              if (value == null && match.group(3) == null) {
                throw new UnreadableException();
              }
              return Matcher.quoteReplacement(value == null ? match.group(3) : value.chars());
            }));
  }
}
