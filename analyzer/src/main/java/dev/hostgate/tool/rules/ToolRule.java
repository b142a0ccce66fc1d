package dev.hostgate.tool.rules;

import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what a call does if it starts with certain words and some conditions hold. */
final class ToolRule {
  private static final String NO_WORDS = "(none)";

  private final List<List<Pattern>> words = new ArrayList<>();
  private final boolean matchesNoWords;
  private final List<RuleTemplate> required;
  private final List<RuleTemplate> excluded;
  private final List<RuleTemplate> urls;
  private final List<RuleTemplate> sockets;
  private final @Nullable Integer port;
  private final List<RuleTemplate> repositories;
  private final @Nullable String unresolved;
  private final boolean opaque;
  private final List<RuleTemplate> scripts;
  private final boolean exec;
  private final @Nullable String otherProgram;
  private final List<RuleTemplate> outputs;
  private final List<RuleTemplate> downloads;
  private final boolean isFinal;

  ToolRule(DocumentNode rule, CatalogEntryReader reader) {
    List<String> starts = rule.get("words").texts();
    matchesNoWords = starts.contains(NO_WORDS);
    for (String start : starts.isEmpty() ? List.of("") : starts) {
      if (!start.equals(NO_WORDS)) {
        words.add(
            Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(start)
                .map(Pattern::compile)
                .toList());
      }
    }
    required = reader.templates(rule.get("if"));
    excluded = reader.templates(rule.get("unless"));
    urls = reader.templates(rule.get("fetch"));
    sockets = reader.templates(rule.get("connect"));
    port = Ports.parse(rule.get("port").textOr(""));
    repositories = reader.templates(rule.get("git"));
    unresolved = rule.get("unresolved").text();
    opaque = rule.get("opaque").isTrue();
    scripts = reader.templates(rule.get("shell"));
    exec = rule.get("exec").isTrue();
    otherProgram = rule.get("runAs").text();
    outputs = reader.templates(rule.get("writes"));
    downloads = reader.templates(rule.get("downloads"));
    isFinal = !rule.get("continue").isTrue();
  }

  /**
   * Returns how many operands the rule's words cover, or -1 if they do not fit. An unknown operand
   * that might fit is reported as unresolved, unless the rule would only say "offline".
   */
  int matchedWords(ToolCall call, List<PartialString> operands) {
    if (matchesNoWords && operands.isEmpty()) {
      return 0;
    }
    for (List<Pattern> start : words) {
      int at = 0;
      while (at < Math.min(start.size(), operands.size())
          && start.get(at).matcher(operands.get(at).chars()).matches()) {
        at++;
      }
      if (at == start.size()) {
        return at;
      }
      if (at < operands.size()
          && !operands.get(at).isKnown()
          && (usesNetwork() || opaque || otherProgram != null)) {
        SubcommandArguments.reportUnknown(call, operands.get(at));
      }
    }
    return -1;
  }

  boolean holds(RulePlaceholders placeholders) {
    return (required.isEmpty() || hasValue(placeholders, required))
        && !hasValue(placeholders, excluded);
  }

  /** A value that is all unknown may be empty. */
  private static boolean hasValue(RulePlaceholders placeholders, List<RuleTemplate> templates) {
    List<PartialString> texts = placeholders.expand(templates);
    return texts.stream().anyMatch(text -> text.isKnown() || text.length() > 1)
        || (!texts.isEmpty() && placeholders.call().either());
  }

  boolean usesNetwork() {
    return hasDestinations() || unresolved != null;
  }

  private boolean hasDestinations() {
    return !(urls.isEmpty() && sockets.isEmpty() && repositories.isEmpty());
  }

  boolean isFinal() {
    return isFinal;
  }

  void apply(RulePlaceholders placeholders, Consumer<PartialString> fetch) {
    ToolCall call = placeholders.call();
    if (unresolved != null) {
      call.unresolved(call.program() + " " + unresolved);
    }
    if (!contact(placeholders, fetch) && hasDestinations() && isFinal && unresolved == null) {
      call.unresolved("hostgate found no server for " + call.program());
    }
    if (opaque) {
      call.opaque();
    }
    placeholders.expand(scripts).forEach(script -> call.shell(script).run());
    if (exec && !placeholders.command().isEmpty()) {
      call.launch(placeholders.command()).run();
    }
    if (otherProgram != null) {
      call.launch(ArgumentLists.concat(PartialString.listOf(otherProgram), call.args())).delegate();
    }
    for (PartialString output : placeholders.expand(outputs)) {
      call.fileWithTilde(output).write(PartialString.unknown("what " + call.program() + " writes"));
    }
    for (PartialString target : placeholders.expand(downloads)) {
      if (!target.is("-") && !target.contains("://")) {
        call.file(target).rewrite(new TreeChange.Anything());
      }
    }
  }

  /** Tells whether there was anything to contact. */
  private boolean contact(RulePlaceholders placeholders, Consumer<PartialString> fetch) {
    ToolCall call = placeholders.call();
    List<PartialString> fetched = placeholders.expand(urls);
    fetched.forEach(fetch);
    List<PartialString> connected = placeholders.expand(sockets);
    for (PartialString socket : connected) {
      HostPort address = HostPort.parse(socket);
      call.contact(address.host(), address.portOr(port));
    }
    List<PartialString> cloned = placeholders.expand(repositories);
    cloned.forEach(url -> PackageDownloads.fetchWithGit(call, url, "a repository"));
    return !(fetched.isEmpty() && connected.isEmpty() && cloned.isEmpty());
  }
}
