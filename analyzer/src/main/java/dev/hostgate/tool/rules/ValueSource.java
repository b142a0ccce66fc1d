package dev.hostgate.tool.rules;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One place from which a named value may come: a template, or an object whose texts come {@code
 * from} templates or a {@code file}, are cut up by {@code find}, and are translated by {@code map}.
 */
final class ValueSource {
  private final List<RuleTemplate> from;
  private final List<RuleTemplate> files;
  private final boolean upward;
  private final FileQuery query;
  private final @Nullable Pattern find;
  private final List<Translation> map = new ArrayList<>();

  private record Translation(Pattern pattern, List<RuleTemplate> results) {}

  ValueSource(DocumentNode source, CatalogEntryReader reader) {
    from = reader.templates(source.text() == null ? source.get("from") : source);
    files = reader.templates(source.get("file"));
    upward = source.get("upward").isTrue();
    query = new FileQuery(source.get("format").text(), source.get("key").texts());
    String pattern = source.get("find").text();
    find = pattern == null ? null : Pattern.compile(pattern, Pattern.MULTILINE);
    source
        .get("map")
        .entries()
        .forEach(
            (regex, results) ->
                map.add(
                    new Translation(
                        Pattern.compile(regex, Pattern.DOTALL), reader.templates(results))));
  }

  List<PartialString> read(RulePlaceholders placeholders) {
    ToolCall call = placeholders.call();
    List<PartialString> texts = new ArrayList<>(placeholders.expand(from));
    for (PartialString path : placeholders.expand(files)) {
      if (upward) {
        call.cwd().upward().forEach(folder -> texts.addAll(query.read(call, folder.resolve(path))));
      } else {
        texts.addAll(query.read(call, call.fileWithTilde(path)));
      }
    }
    List<PartialString> results = new ArrayList<>();
    for (PartialString text : texts) {
      for (PartialString piece : pieces(text)) {
        call.step();
        results.addAll(map.isEmpty() ? List.of(piece) : translate(placeholders, piece));
      }
    }
    return results;
  }

  private List<PartialString> pieces(PartialString text) {
    if (find == null || !text.isKnown()) {
      return List.of(text);
    }
    return find.matcher(text.chars())
        .results()
        .map(match -> text.derive(match.group(match.groupCount())))
        .toList();
  }

  /** A text with a hole stays unknown unless its known start picks a case that is no catch-all. */
  private List<PartialString> translate(RulePlaceholders placeholders, PartialString text) {
    for (Translation each : map) {
      Matcher match = each.pattern().matcher(text.chars());
      if (match.matches() && (text.isKnown() || isDecided(each.pattern(), text))) {
        List<PartialString> groups = new ArrayList<>();
        for (int i = 1; i <= match.groupCount(); i++) {
          groups.add(text.derive(Objects.requireNonNullElse(match.group(i), "")));
        }
        String origin = SettingTexts.originOf(text, "its arguments");
        return placeholders.expand(each.results(), groups).stream()
            .map(t -> t.from(origin))
            .toList();
      }
    }
    return text.isKnown() ? List.of() : List.of(PartialString.unknown(text.source()));
  }

  private static boolean isDecided(Pattern pattern, PartialString text) {
    return pattern.matcher(text.knownPrefix()).matches()
        && !pattern.matcher(String.valueOf(Hole.ANY.mark())).matches();
  }
}
