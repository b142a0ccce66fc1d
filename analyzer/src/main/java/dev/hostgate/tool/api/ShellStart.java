package dev.hostgate.tool.api;

import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a new shell is told to do. With neither a command nor a script it reads standard input.
 *
 * @param command the string of {@code -c}
 * @param script the path of a script, as written
 * @param name {@code $0}
 * @param options the long names of the {@code set} and {@code shopt} options that are on
 * @param isBash it reads BASH_ENV and imports functions
 */
public record ShellStart(
    @Nullable PartialString command,
    @Nullable PartialString script,
    PartialString name,
    List<PartialString> arguments,
    Set<String> options,
    boolean isBash) {
  /** Returns the long name of an option of {@code set} that bears on the analysis, else "". */
  public static String optionName(char letter) {
    return switch (letter) {
      case 'a' -> "allexport";
      case 'e' -> "errexit";
      case 'f' -> "noglob";
      case 'k' -> "keyword";
      case 'n' -> "noexec";
      case 'x' -> "xtrace";
      case 'C' -> "noclobber";
      default -> "";
    };
  }
}
