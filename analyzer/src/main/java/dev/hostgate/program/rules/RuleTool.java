package dev.hostgate.program.rules;

import com.google.common.collect.Iterables;
import dev.hostgate.data.Data;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program whose model is data: the {@code rules} of its catalogue entry are tried in order, and
 * the first that applies says what the call does. If none applies, the call is unresolved.
 * docs/catalogue-rules.md describes the keys. An entry with an unknown key, option or value does
 * not load.
 */
public final class RuleTool implements Model {
  private static final Set<String> VERSION = Set.of("--version", "-version", "-V", "-v");

  private static final Set<String> KEYS =
      Arguments.names(
          """
          names model reads versioned word number examples options styles otherOptions skipWords
          commandAfter proxyVariables proxy values rules
          """);

  private final OptionTable table;
  private final List<Text> skippedWords;
  private final List<Text> commandMarks;
  private final boolean lenient;
  private final @Nullable Proxies client;
  private final List<RuleTemplate> proxy;
  private final Map<String, List<ValueSource>> values = new HashMap<>();
  private final List<ToolRule> rules;

  public RuleTool(Data entry) {
    EntryReader.requireKeys(entry, KEYS);
    skippedWords = entry.get("skipWords").texts().stream().map(Text::of).toList();
    commandMarks = entry.get("commandAfter").texts().stream().map(Text::of).toList();
    table =
        OptionTable.of(
            "--help|-help " + String.join(" ", entry.get("options").texts()),
            entry.get("styles").texts().stream().map(Style::valueOf).toArray(Style[]::new));
    lenient = entry.get("otherOptions").isTrue();
    String dialect = entry.get("proxyVariables").text();
    client = dialect == null ? null : Proxies.valueOf(dialect);
    // A value sees only those before it, so none can depend on itself.
    EntryReader reader = new EntryReader(table, values.keySet());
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
  public void analyse(Call call) {
    List<Text> all = call.args();
    int mark = Iterables.indexOf(all, commandMarks::contains);
    List<Text> args = mark < 0 ? all : all.subList(0, mark);
    List<Text> command = mark < 0 ? List.of() : all.subList(mark + 1, all.size());
    Options options = table.parse(args);
    if (options.has("--help")
        || (Arguments.last(args).is("-h") && table.canonicalName("-h") == null)
        || (args.size() == 1 && VERSION.contains(args.get(0).chars()))) {
      return;
    }
    List<Text> operands = options.operands().stream().dropWhile(skippedWords::contains).toList();
    for (ToolRule rule : rules) {
      int words = rule.matchedWords(call, operands);
      if (words < 0) {
        continue;
      }
      Placeholders placeholders =
          new Placeholders(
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
    Arguments.reportUnknown(call, Arguments.first(operands));
  }

  private void reportDoubts(Call call, Options options) {
    if (lenient) {
      Arguments.reportHiddenOptions(call);
    } else {
      options.reportDoubts(call);
    }
  }

  private void fetch(Placeholders placeholders, Text address) {
    Url url = Url.parse(address, "https");
    if (client == null) {
      placeholders.call().contact(url);
    } else {
      client.fetchThrough(
          placeholders.call(), url, Iterables.getFirst(placeholders.expand(proxy), null));
    }
  }
}
