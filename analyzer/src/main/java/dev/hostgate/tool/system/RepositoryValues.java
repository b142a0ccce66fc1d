package dev.hostgate.tool.system;

import com.google.common.base.Ascii;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** The values in the repository settings of the system's package managers. */
final class RepositoryValues {
  private static final Set<String> OFF = Set.of("0", "no", "false", "off", "disable", "without");

  private RepositoryValues() {}

  static List<PartialString> words(PartialString value) {
    return ArgumentLists.commaSeparated(ArgumentLists.words(value));
  }

  static boolean isOff(PartialString value) {
    return OFF.contains(Ascii.toLowerCase(value.chars()));
  }

  /** Marks each {@code $variable} of the package manager as a hole. */
  static PartialString withHoles(PartialString value) {
    int dollar = value.indexOf('$');
    if (dollar < 0) {
      return value;
    }
    String source = "a variable in " + SettingTexts.originOf(value, "the repository");
    return value.substring(0, dollar).plus(PartialString.unknown(source));
  }
}
