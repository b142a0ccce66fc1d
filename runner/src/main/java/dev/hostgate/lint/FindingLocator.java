package dev.hostgate.lint;

import com.google.common.collect.Lists;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.read.AutomationFileReader;
import dev.hostgate.lint.read.FileKindDetector;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.MalformedFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds in the repository's files the commands that lead to a result of the analysis. */
final class FindingLocator {

  private static final Pattern LINE = Pattern.compile("[ \\t]*+(?:- )?(.*+)");

  private final CleanCheckout checkout;
  private final Map<String, Optional<LintedFile>> scripts = new HashMap<>();

  FindingLocator(CleanCheckout checkout) {
    this.checkout = checkout;
  }

  void forgetFiles() {
    scripts.clear();
  }

  /** Returns the command that does it, then each that leads to it. */
  List<CommandSite> sites(
      ScriptFinding scriptFinding, LintedFile lintedFile, List<EmbeddedScript> job) {
    List<CommandSite> sites = new ArrayList<>();
    String nested = null;
    for (ScriptFinding.Link link : scriptFinding.chain()) {
      ScriptFinding.Place place = link.place();
      Span span = place.span();
      LintedFile script = place.step() >= 0 || place.file() == null ? null : script(place.file());
      CommandSite site;
      if (place.step() >= 0) {
        EmbeddedScript embedded = job.get(place.step());
        site = CommandSite.of(lintedFile, embedded.code(), span, embedded.label(), link.chooses());
      } else if (script != null && script.text.equals(place.text())) {
        site = new CommandSite(script, span, null, link.chooses());
      } else {
        nested = nested != null ? nested : place.text().substring(span.start(), span.end());
        continue;
      }
      if (sites.isEmpty() && nested != null) {
        addSpelling(nested, site, sites);
      }
      if (sites.isEmpty() || span.end() > span.start()) {
        sites.add(site);
      }
    }
    // A task may have started a shell script, whose own line is then the innermost.
    ScriptFinding.Place innermost = scriptFinding.place();
    for (ScriptFinding.Line named : Lists.reverse(scriptFinding.derivation().lines())) {
      CommandSite line = siteOf(named);
      if (line != null) {
        boolean inScript = innermost.file() != null && innermost.step() < 0;
        boolean task = FileKindDetector.ofPath(line.file().name) == FileKind.TASKS;
        sites.add(task && inScript && !sites.isEmpty() ? 1 : 0, line);
        break;
      }
    }
    return sites;
  }

  /** Returns the line of a task file, or of a script in another language, that a step names. */
  private @Nullable CommandSite siteOf(ScriptFinding.Line named) {
    LintedFile lintedFile =
        FileKindDetector.isReadByModel(named.file()) ? script(named.file()) : null;
    if (lintedFile == null) {
      return null;
    }
    int number = named.number();
    int start = number == 1 ? 0 : StringUtils.ordinalIndexOf(lintedFile.text, "\n", number - 1) + 1;
    Matcher line = LINE.matcher(lintedFile.text).region(start, lintedFile.text.length());
    return line.lookingAt()
        ? new CommandSite(lintedFile, new Span(line.start(1), line.end(1)))
        : null;
  }

  /**
   * Finds a command of a string or a heredoc, if it is written on a later line of the outer one.
   */
  private static void addSpelling(String command, CommandSite outer, List<CommandSite> sites) {
    String text = outer.file().text;
    int at = command.isEmpty() ? -1 : text.indexOf(command, outer.span().start());
    if (at > text.indexOf('\n', outer.span().start())
        && text.indexOf('\n', outer.span().start()) >= 0
        && (at < outer.span().end() || outer.text().contains("<<"))) {
      sites.add(new CommandSite(outer.file(), new Span(at, at + command.length())));
    }
  }

  private @Nullable LintedFile script(String file) {
    return scripts.computeIfAbsent(file, this::open).orElse(null);
  }

  /**
   * A script that is not on the disk was written by a command, at which its findings are placed.
   */
  private Optional<LintedFile> open(String file) {
    String path = checkout.find(AutomationFile.ROOT + "/" + file);
    FileKind kind = FileKindDetector.isReadByModel(file) ? FileKind.CODE : FileKind.SCRIPT;
    try {
      return path == null
          ? Optional.empty()
          : Optional.of(
              new LintedFile(
                  checkout.name(path),
                  AutomationFileReader.read(kind, path, checkout.text(path), checkout),
                  kind));
    } catch (IOException | MalformedFileException gone) {
      return Optional.empty();
    }
  }
}
