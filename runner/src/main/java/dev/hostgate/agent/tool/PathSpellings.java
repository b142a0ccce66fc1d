package dev.hostgate.agent.tool;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.HostNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * The absolute paths that a client may make of what the model wrote. Clients forgive different
 * slips, so every reading is judged.
 *
 * @param folder where relative paths start
 */
record PathSpellings(Path folder, Path home) {
  private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
  private static final CharMatcher PLAIN =
      CharMatcher.inRange('!', '~').and(CharMatcher.isNot('\''));

  private static final List<UnaryOperator<String>> REPAIRS =
      List.of(
          BLANK::trimFrom,
          text -> StringUtils.strip(text, "\"'"),
          text -> text.startsWith("@") ? text.substring(1) : text,
          text -> text.startsWith("@/") ? StringUtils.stripStart(text, "@/") : text,
          PathSpellings::fromUrl,
          HostNames::percentDecoded,
          text -> text.replace("\\", ""),
          text -> text.replace('\\', '/'),
          text -> BLANK.and(CharMatcher.ascii().negate()).replaceFrom(text, ' '));

  /** The first is the path as it is written. */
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
    if (!PLAIN.matchesAllOf(written)) {
      paths.addAll(paths.stream().flatMap(path -> lookalikes(path).stream()).toList());
    }
    return paths;
  }

  private static String fromUrl(String text) {
    return text.regionMatches(true, 0, "file:", 0, "file:".length())
        ? Urls.tidied(text).replace('\\', '/').replaceAll("(?is)^file:(//[^/]*)?|[?#].*", "")
        : text;
  }

  /** For a missing file, clients try other spaces, apostrophes and forms of accents. */
  private static List<Path> lookalikes(Path path) {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path, NOFOLLOW_LINKS)) {
      return List.of(path);
    }
    String wanted = folded(String.valueOf(path.getFileName()));
    List<Path> found = new ArrayList<>();
    for (Path above : lookalikes(parent)) {
      for (String name : Objects.requireNonNullElse(above.toFile().list(), new String[0])) {
        if (folded(name).equals(wanted)) {
          found.add(above.resolve(name));
        }
      }
    }
    return found;
  }

  private static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .replace('\u2019', '\'')
        .toLowerCase(Locale.ROOT);
  }
}
