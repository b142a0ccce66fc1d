package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.value.Wildcards;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Judges a change to a .env by {@code variables.json}. Readers differ on quotes that span lines, so
 * any line that starts with a name counts as setting it.
 */
public final class DotenvChange {
  private static final DocumentNode RULES = RuleFiles.read("variables.json");
  private static final List<String> HELD = RuleFiles.words(RULES.get("held"));

  /** A longer value would use up the stack of the pattern that it is matched with. */
  private static final int MAX_HARMLESS_CHARS = 500;

  private static final Splitter LINES = Splitter.on(CharMatcher.anyOf("\n\r\u2028\u2029"));
  private static final Pattern NAME = Pattern.compile("[^\\w#]*+(?:export[^\\w#=]++)?([\\w.-]++)");

  /** A line that leaves open no quote, and no value that the next line could supply. */
  private static final Pattern WHOLE =
      Pattern.compile(
          "[ \\t]*+(?:(?:export[ \\t]++)?[\\w.-]++[ \\t]*+=[ \\t]*+"
              + "(\"[^\"]*+(?<!\\\\)\"|'[^']*+(?<!\\\\)'|`[^`]*+(?<!\\\\)`|[!$-&(-_a-~][^#]*+|))?"
              + "[ \\t]*+(?:#.*+)?");

  private DotenvChange() {}

  /** Returns the variables on account of which the change is held. */
  public static List<String> heldNames(byte[] before, byte[] after) {
    List<String> oldLines = LINES.splitToList(new String(before, UTF_8));
    List<String> newLines = LINES.splitToList(new String(after, UTF_8));
    ListMultimap<String, String> old = settingsIn(oldLines);
    ListMultimap<String, String> changed = settingsIn(newLines);
    // Otherwise a line that was inside a value could come to count.
    boolean comparable = areWhole(oldLines) && areWhole(newLines);
    return changed.keySet().stream()
        .filter(name -> !comparable || !changed.get(name).equals(old.get(name)))
        .filter(name -> !changed.get(name).stream().allMatch(line -> isHarmless(name, line)))
        .toList();
  }

  private static ListMultimap<String, String> settingsIn(List<String> lines) {
    ListMultimap<String, String> settings = LinkedListMultimap.create();
    for (String line : lines) {
      Matcher start = NAME.matcher(line);
      String name = start.lookingAt() ? Ascii.toUpperCase(start.group(1)) : "";
      if (HELD.stream().anyMatch(pattern -> Wildcards.matches(pattern, name))) {
        settings.put(name, line);
      }
    }
    return settings;
  }

  private static boolean areWhole(List<String> lines) {
    return lines.stream().allMatch(WHOLE.asMatchPredicate());
  }

  private static boolean isHarmless(String name, String line) {
    String allowed = RULES.get("harmless", name).text();
    Matcher whole = WHOLE.matcher(line);
    return allowed != null
        && line.length() < MAX_HARMLESS_CHARS
        && whole.matches()
        && StringUtils.strip(whole.group(1), "\"' \t").matches(allowed);
  }
}
