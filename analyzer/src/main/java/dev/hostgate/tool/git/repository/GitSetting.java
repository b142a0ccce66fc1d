package dev.hostgate.tool.git.repository;

import com.google.common.base.Ascii;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;

/**
 * One value of git's configuration.
 *
 * @param section in lower case
 * @param subsection empty if there is none
 * @param name as written
 * @param place where it is set: "in .git/config:7", "from -c"
 */
public record GitSetting(
    String section, PartialString subsection, String name, PartialString value, String place) {
  /** Cuts a key such as {@code remote.origin.url} into its parts. */
  public static GitSetting of(PartialString key, PartialString value, String place) {
    int first = key.indexOf('.');
    int last = key.chars().lastIndexOf('.');
    return new GitSetting(
        Ascii.toLowerCase(key.chars().substring(0, Math.max(first, 0))),
        first < last ? key.substring(first + 1, last) : PartialString.EMPTY,
        key.chars().substring(last + 1),
        value,
        place);
  }

  public static GitSetting of(
      String section, PartialString subsection, String name, PartialString value) {
    return new GitSetting(section, subsection, name, value, "");
  }

  /** Tells whether this sets {@code name} in any subsection of {@code section}. */
  public boolean is(String otherSection, String otherName) {
    return section.equals(otherSection) && name.equalsIgnoreCase(otherName);
  }

  public boolean isIn(String otherSection, String otherSubsection) {
    return section.equals(otherSection) && subsection.is(otherSubsection);
  }

  public boolean hasKeyOf(GitSetting other) {
    return is(other.section, other.name) && subsection.equals(other.subsection);
  }

  /** Tells whether it is known which setting this is, whatever it applies to. */
  public boolean hasKnownName() {
    return Hole.indexIn(section) < 0 && Hole.indexIn(name) < 0;
  }

  public boolean isFalse() {
    return isFalse(value);
  }

  public static boolean isFalse(PartialString value) {
    return switch (Ascii.toLowerCase(value.chars())) {
      case "", "false", "no", "off", "0" -> true;
      default -> false;
    };
  }

  /** Returns a step of a derivation. A subsection that is a URL is left out: it may be secret. */
  public String step() {
    boolean shown = !subsection.isEmpty() && !subsection.contains(":") && !section.equals("url");
    if (shown && is("remote", "url")) {
      return "remote " + subsection + " " + place;
    }
    return section + "." + (shown ? subsection + "." : "") + name + " " + place;
  }
}
