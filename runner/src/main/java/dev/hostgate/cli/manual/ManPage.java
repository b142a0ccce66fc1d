package dev.hostgate.cli.manual;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * One command's page in roff. picocli's own generator writes AsciiDoc, which would bring a Ruby
 * runtime into the build.
 */
final class ManPage {
  private final StringBuilder roff = new StringBuilder();

  private ManPage() {}

  static String of(CommandSpec spec, String version) {
    ManPage page = new ManPage();
    String name = spec.qualifiedName("-");
    page.request(".TH %s 1 \"\" \"hostgate %s\"".formatted(name.toUpperCase(Locale.ROOT), version));
    page.request(".SH NAME");
    page.text(name + " - " + spec.usageMessage().description()[0]);
    page.request(".SH SYNOPSIS");
    page.verbatim(synopsis(spec));
    page.request(".SH DESCRIPTION");
    page.body(spec);
    boolean top = spec.parent() == null;
    if (!spec.subcommands().isEmpty()) {
      page.request(".SH COMMANDS");
      page.subcommands(spec, top);
    }
    if (spec.usageMessage().footer().length > 0) {
      page.request(".SH EXAMPLES");
      page.verbatim(List.of(spec.usageMessage().footer()));
    }
    if (!top) {
      page.request(".SH SEE ALSO");
      page.request(".BR hostgate (1)");
    }
    return page.roff.toString();
  }

  private static List<String> synopsis(CommandSpec spec) {
    Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
    return help.synopsis(0).lines().map(String::strip).toList();
  }

  private void body(CommandSpec spec) {
    for (String paragraph : spec.usageMessage().description()) {
      text(paragraph);
    }
    for (PositionalParamSpec operand : spec.positionalParameters()) {
      item(operand.paramLabel(), operand.description());
    }
    for (OptionSpec option : spec.options()) {
      if (!option.hidden()) {
        String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
        item(String.join(", ", option.names()) + value, option.description());
      }
    }
  }

  /**
   * Lists the subcommands. The top page links to the other pages, and each of those includes its
   * actions.
   */
  private void subcommands(CommandSpec spec, boolean onlyNamed) {
    for (CommandLine line : spec.subcommands().values()) {
      CommandSpec child = line.getCommandSpec();
      if (onlyNamed) {
        item(child.qualifiedName("-") + "(1)", child.usageMessage().description()[0]);
      } else {
        request(".SS " + escape(child.qualifiedName(" ")));
        verbatim(synopsis(child));
        request(".PP");
        body(child);
        subcommands(child, false);
      }
    }
  }

  private void item(String term, String... description) {
    request(".TP");
    request("\\fB" + escape(term) + "\\fR");
    text(String.join(" ", description));
  }

  private void verbatim(List<String> lines) {
    request(".nf");
    lines.forEach(this::text);
    request(".fi");
  }

  private void text(String text) {
    for (String line : text.replace("%n", "\n").replace("%%", "%").split("\n", -1)) {
      request((line.startsWith(".") ? "\\&" : "") + escape(line));
    }
  }

  private void request(String line) {
    roff.append(line).append('\n');
  }

  /** An example must survive being copied, so no dash or quote may turn typographic. */
  private static String escape(String text) {
    return text.replace("\\", "\\e")
        .replace("-", "\\-")
        .replace("'", "\\(aq")
        .replace("`", "\\(ga");
  }
}
