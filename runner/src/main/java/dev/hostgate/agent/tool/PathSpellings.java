package dev.hostgate.agent.tool;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.HostNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The absolute paths that an agent may make of a path that the model wrote. Agents correct
 * different mistakes, so every possible reading is judged.
 *
 * @param folder where relative paths start
 */
record PathSpellings(Path folder, Path home) {
  static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

  private static final CharMatcher PLAIN =
      CharMatcher.inRange('!', '~').and(CharMatcher.isNot('\''));
  private static final CharMatcher ESCAPING = CharMatcher.javaIsoControl().or(CharMatcher.is('\\'));
  private static final CharMatcher PADDING = BLANK.or(CharMatcher.anyOf("\"'"));

  private static final List<UnaryOperator<String>> REPAIRS =
      List.of(
          PADDING::trimFrom,
          text -> text.startsWith("@") ? text.substring(1) : text,
          text -> text.startsWith("@/") ? StringUtils.stripStart(text, "@/") : text,
          PathSpellings::fromUrl,
          // A client may decode a path again each time that it resolves it.
          HostNames::percentDecoded,
          HostNames::percentDecoded,
          HostNames::percentDecoded,
          text -> BLANK.and(CharMatcher.ascii().negate()).replaceFrom(text, ' '));

  /**
   * Tells whether clients trim or unescape such a path, which they do in too many ways to follow.
   */
  static boolean isUnclear(String written) {
    return ESCAPING.matchesAnyOf(written) || !PADDING.trimFrom(written).equals(written);
  }

  Set<Path> of(String written) {
    Set<String> texts = new LinkedHashSet<>(List.of(written));
    for (UnaryOperator<String> repair : REPAIRS) {
      texts.addAll(texts.stream().map(repair).filter(text -> text.indexOf('\0') < 0).toList());
    }
    Set<Path> paths = new LinkedHashSet<>();
    for (String text : texts) {
      if (text.equals("~") || text.startsWith("~/")) {
        paths.add(Path.of(home + text.substring(1)));
      }
      paths.add(folder.resolve(text));
    }
    // Most clients drop "link/.." from the text, where the kernel would follow the link.
    paths.addAll(paths.stream().map(Path::normalize).toList());
    if (!texts.stream().allMatch(PLAIN::matchesAllOf)) {
      paths.addAll(paths.stream().flatMap(path -> lookalikes(path).stream()).toList());
    }
    return paths;
  }

  private static String fromUrl(String text) {
    return text.regionMatches(true, 0, "file:", 0, "file:".length())
        ? ToolUrls.normalised(text)
            .replace('\\', '/')
            .replaceAll("(?is)^file:(//[^/]*)?|[?#].*", "")
        : text;
  }

  /**
   * Returns existing files with similar names. For a missing file, agents try other spaces,
   * apostrophes and forms of accents.
   */
  private static List<Path> lookalikes(Path path) {
    List<Path> found = Files.exists(path) ? List.of() : List.of(Path.of("/"));
    for (Path name : path) {
      found = found.stream().flatMap(above -> lookalikes(above, name.toString())).toList();
    }
    return found.stream().filter(Files::exists).toList();
  }

  private static Stream<Path> lookalikes(Path above, String name) {
    if (PLAIN.matchesAllOf(name)) {
      return Stream.of(above.resolve(name));
    }
    String wanted = folded(name);
    return Stream.of(Objects.requireNonNullElse(above.toFile().list(), new String[0]))
        .filter(other -> folded(other).equals(wanted))
        .map(above::resolve);
  }

  private static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .replace('\u2019', '\'')
        .toLowerCase(Locale.ROOT);
  }
}
