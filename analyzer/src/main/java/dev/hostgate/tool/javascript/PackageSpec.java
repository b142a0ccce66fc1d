package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import dev.hostgate.value.PartialString;
import org.apache.commons.lang3.StringUtils;

/**
 * A request for a package, as npm-package-arg splits it.
 *
 * @param name empty if only a source is given
 * @param source a version range, a tag, a URL, a path or an alias
 */
record PackageSpec(PartialString name, PartialString source) {
  private static final CharMatcher NOT_IN_NAME = CharMatcher.anyOf(":/");

  static PackageSpec parse(PartialString text) {
    String chars = text.chars();
    int at = chars.indexOf('@', 1);
    String name = at < 0 ? chars : chars.substring(0, at);
    String bare = name.startsWith("@") ? StringUtils.substringAfter(name, "/") : name;
    if (NOT_IN_NAME.matchesAnyOf(bare) || isScp(text) || isPath(text.derive(name))) {
      return new PackageSpec(PartialString.EMPTY, text);
    }
    return new PackageSpec(
        text.derive(name), at < 0 ? PartialString.EMPTY : text.substring(at + 1));
  }

  /** Tells whether the text is like {@code git@host.tld:path}. */
  static boolean isScp(PartialString text) {
    String chars = text.chars();
    int at = chars.indexOf('@');
    int colon = chars.indexOf(':');
    return at > 0
        && colon > at
        && chars.substring(at, colon).contains(".")
        && chars.lastIndexOf('@', colon) == at;
  }

  static boolean isPath(PartialString text) {
    return text.startsWith(".")
        || text.startsWith("/")
        || text.startsWith("~/")
        || (!text.contains(":")
            && (text.endsWith(".tgz") || text.endsWith(".tar.gz") || text.endsWith(".tar")));
  }

  /** Returns the scope with its {@code @}, or "". */
  String scope() {
    return name.startsWith("@") ? StringUtils.substringBefore(name.chars(), "/") : "";
  }

  /** Returns the name that the package's program has by convention. */
  PartialString program() {
    return name.substring(name.indexOf('/') + 1);
  }
}
