package dev.hostgate.tool.rules;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program whose model is data: the {@code rules} of its catalogue entry are tried in order, and
 * the first that applies says what the call does. If none applies, the call is unresolved.
 * docs/catalogue.md shows how to write an entry.
 */
public final class RuleTool implements ToolModel {
  private static final Set<String> VERSION = Set.of("--version", "-version", "-V", "-v");

  private final OptionTable table;
  private final List<PartialString> skippedWords;
  private final List<PartialString> commandMarks;
  private final boolean lenient;
  private final @Nullable ProxySelection client;
  private final List<RuleTemplate> proxy;
  private final Map<String, List<ValueSource>> values = new HashMap<>();
  private final List<ToolRule> rules;

  public RuleTool(DocumentNode entry) {
    skippedWords = entry.get("skipWords").texts().stream().map(PartialString::of).toList();
    commandMarks = entry.get("commandAfter").texts().stream().map(PartialString::of).toList();
    table = OptionTable.of("--help|-help").with(entry);
    lenient = entry.get("otherOptions").isTrue();
    String dialect = entry.get("proxyVariables").text();
    client = dialect == null ? null : ProxySelection.valueOf(dialect);
    // A value sees only those before it, so none can depend on itself.
    CatalogEntryReader reader = new CatalogEntryReader(table, values.keySet());
    entry
        .get("values")
        .entries()
        .forEach(
            (name, sources) ->
                values.put(
                    name,
                    sources.items().stream().map(each -> new ValueSource(each, reader)).toList()));
    proxy = reader.templates(entry.get("proxy"));
    rules = entry.get("rules").items().stream().map(rule -> new ToolRule(rule, reader)).toList();
  }

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> all = call.args();
    int mark = Iterables.indexOf(all, commandMarks::contains);
    List<PartialString> args = mark < 0 ? all : all.subList(0, mark);
    List<PartialString> command = mark < 0 ? List.of() : all.subList(mark + 1, all.size());
    ParsedOptions options = table.parse(args);
    if (options.has("--help")
        || (ArgumentLists.last(args).is("-h") && table.canonicalName("-h") == null)
        || (args.size() == 1 && VERSION.contains(args.get(0).chars()))) {
      return;
    }
    List<PartialString> operands =
        options.operands().stream().dropWhile(skippedWords::contains).toList();
    for (ToolRule rule : rules) {
      int words = rule.matchedWords(call, operands);
      if (words < 0) {
        continue;
      }
      RulePlaceholders placeholders =
          new RulePlaceholders(
              call, options, operands.subList(words, operands.size()), command, values);
      if (rule.holds(placeholders)) {
        if (rule.usesNetwork()) {
          reportDoubts(call, options);
        }
        rule.apply(placeholders, url -> fetch(placeholders, url));
        if (rule.isFinal()) {
          return;
        }
      }
    }
    SubcommandArguments.reportUnknown(call, ArgumentLists.first(operands));
  }

  private void reportDoubts(ToolCall call, ParsedOptions options) {
    if (lenient) {
      SubcommandArguments.reportHiddenOptions(call);
    } else {
      options.reportDoubts(call);
    }
  }

  private void fetch(RulePlaceholders placeholders, PartialString address) {
    Url url = Url.parse(address, "https");
    if (client == null) {
      placeholders.call().contact(url);
    } else {
      client.fetchThrough(
          placeholders.call(), url, Iterables.getFirst(placeholders.expand(proxy), null));
    }
  }
}
