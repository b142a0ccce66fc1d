package dev.hostgate.tool.ssh;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.hostgate.net.HostNames;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.IncludeStack;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads ssh_config files into the settings of one connection, as OpenSSH's readconf does. */
final class SshConfig {
  private static final int MAX_GUESSES = 5;

  /** Whether the lines under a Host or Match apply. */
  private enum Applies {
    NO,
    MAYBE,
    YES;

    static Applies of(boolean yes) {
      return yes ? YES : NO;
    }

    Applies and(Applies other) {
      return compareTo(other) <= 0 ? this : other;
    }

    Applies not() {
      return this == MAYBE ? MAYBE : of(this == NO);
    }
  }

  private final ToolCall call;
  private final SshSettings settings;
  private final PartialString alias;
  private final @Nullable PartialString chosenFile;
  private final IncludeStack includes;
  private int guesses;
  private PartialString host;
  private boolean finalPass;
  private boolean wantsFinalPass;

  /** {@code chosenFile} is the value of {@code -F}, which replaces both usual files. */
  SshConfig(
      ToolCall call,
      SshSettings settings,
      PartialString alias,
      @Nullable PartialString chosenFile) {
    this.call = call;
    this.includes = new IncludeStack(call);
    this.settings = settings;
    this.alias = alias;
    this.host = alias;
    this.chosenFile = chosenFile;
  }

  /** Reads the files, and again for the final host name if they ask for that. */
  void read() {
    readFiles();
    if (wantsFinalPass || settings.mayBeOn("canonicalizehostname")) {
      host = canonicalise(settings.hostName(alias));
      host = host.derive(Ascii.toLowerCase(host.chars()));
      settings.fixHostName(host);
      finalPass = true;
      readFiles();
    }
  }

  private void readFiles() {
    FileRef userFolder = call.accountHome().resolve(".ssh");
    if (chosenFile == null) {
      readFile(userFolder.resolve("config"), userFolder);
      readFile(call.file("/etc/ssh/ssh_config"), call.file("/etc/ssh"));
    } else if (!Ascii.equalsIgnoreCase(chosenFile.chars(), "none") && !chosenFile.is("/dev/null")) {
      FileRef file = call.file(chosenFile);
      if (!file.exists()) {
        call.unresolved(file + " is not there yet");
      }
      readFile(file, userFolder);
    }
  }

  private void readFile(FileRef file, FileRef includeFolder) {
    includes.enter(file, () -> readLines(file, includeFolder));
  }

  private void readLines(FileRef file, FileRef includeFolder) {
    Applies applies = Applies.YES;
    for (PartialString text : InputFiles.config(call, file)) {
      SshSettings.SshConfigLine line = SshSettings.SshConfigLine.parse(text);
      String keyword = line.keyword();
      boolean include = keyword.equals("include");
      if (keyword.equals("host")) {
        applies = Applies.of(SshPatterns.match(line.words(), host.chars()));
      } else if (keyword.equals("match")) {
        applies = match(line);
      } else if (!include && !settings.accepts(keyword)) {
        InputFiles.reportMalformed(call, text);
      } else if (include || settings.wouldChange(keyword)) {
        // Decided only now, so that a block which changes nothing does not double the work.
        applies = applies == Applies.MAYBE ? guess(file) : applies;
        if (applies == Applies.YES && include) {
          line.words().forEach(pattern -> include(pattern, includeFolder));
        } else if (applies == Applies.YES) {
          settings.apply(line);
        }
      }
    }
  }

  /** Tries a block both ways. Each guess may double the work, so only a few are made. */
  private Applies guess(FileRef file) {
    if (++guesses > MAX_GUESSES) {
      call.unresolved("too many Match blocks in " + file + " depend on what cannot be known");
      return Applies.NO;
    }
    return Applies.of(call.either());
  }

  private void include(PartialString written, FileRef includeFolder) {
    PartialString pattern = settings.expandCommand(written, alias);
    if (!pattern.isKnown() || pattern.contains("${")) {
      call.unresolved("the file that " + InputFiles.place(written) + " includes is not known");
      return;
    }
    List<FileRef> files;
    if (pattern.startsWith("~/")) {
      files = call.home().glob(pattern.chars().substring(2));
    } else if (pattern.startsWith("/")) {
      files = call.file("/").glob(pattern.chars().substring(1));
    } else {
      files = includeFolder.glob(pattern.chars());
    }
    files.forEach(file -> readFile(file, includeFolder));
  }

  private Applies match(SshSettings.SshConfigLine line) {
    Deque<PartialString> words = new ArrayDeque<>(line.words());
    Applies all = Applies.YES;
    while (!words.isEmpty()) {
      SshSettings.SshConfigLine criterion = SshSettings.SshConfigLine.parse(words.pop());
      boolean negated = criterion.keyword().startsWith("!");
      String name = criterion.keyword().substring(negated ? 1 : 0);
      Applies one;
      if (name.equals("all")) {
        one = Applies.YES;
      } else if (name.equals("final") || name.equals("canonical")) {
        wantsFinalPass |= name.equals("final");
        one = Applies.of(finalPass);
      } else {
        PartialString argument =
            criterion.rest().isEmpty() && !words.isEmpty() ? words.pop() : criterion.rest();
        // ssh runs no command once an earlier criterion has failed.
        one = all == Applies.NO ? Applies.NO : test(name, argument);
      }
      all = all.and(negated ? one.not() : one);
    }
    return all;
  }

  private Applies test(String criterion, PartialString argument) {
    PartialString lower = argument.derive(Ascii.toLowerCase(argument.chars()));
    PartialString user = settings.get("user");
    return switch (criterion) {
      case "host" -> matches(lower, Ascii.toLowerCase(settings.hostName(alias).chars()));
      case "originalhost" -> matches(lower, Ascii.toLowerCase(alias.chars()));
      case "user" -> user == null ? matchesLocalUser(argument) : matches(argument, user.chars());
      case "localuser" -> matchesLocalUser(argument);
      case "tagged" ->
          matches(
              argument,
              Objects.requireNonNullElse(settings.get("tag"), PartialString.EMPTY).chars());
      case "exec" -> {
        call.shell(settings.expandCommand(argument, alias))
            .via("Match exec in " + InputFiles.place(argument))
            .run();
        yield Applies.MAYBE;
      }
      case "localnetwork", "version", "command", "sessiontype" -> Applies.MAYBE;
      default -> {
        InputFiles.reportMalformed(call, argument);
        yield Applies.MAYBE;
      }
    };
  }

  private static Applies matches(PartialString patterns, String name) {
    return Hole.indexIn(name) >= 0
        ? Applies.MAYBE
        : Applies.of(SshPatterns.matchList(patterns.chars(), name));
  }

  /** ssh asks the account database; the name is believed where USER and the home folder agree. */
  private Applies matchesLocalUser(PartialString patterns) {
    Applies byHome = matches(patterns, call.accountHome().name());
    PartialString user = call.firstEnv("USER", "LOGNAME");
    return user == null || matches(patterns, user.chars()) == byHome ? byHome : Applies.MAYBE;
  }

  /** The first domain in which the name resolves is taken, and any of them may be that one. */
  private PartialString canonicalise(PartialString name) {
    PartialString mode = settings.get("canonicalizehostname");
    PartialString domains = settings.get("canonicaldomains");
    PartialString maxDots =
        Objects.requireNonNullElse(settings.get("canonicalizemaxdots"), PartialString.of("1"));
    Integer limit = Ints.tryParse(maxDots.chars());
    if (mode == null
        || domains == null
        || !settings.mayBeOn("canonicalizehostname")
        || (settings.isProxied() && mode.is("yes"))
        || name.endsWith(".")
        || HostNames.isAddress(name.chars())
        || (limit != null && StringUtils.countMatches(name.chars(), '.') > limit)) {
      return name;
    }
    boolean fallsBack =
        settings.get("canonicalizefallbacklocal") == null
            || settings.mayBeOn("canonicalizefallbacklocal");
    List<PartialString> suffixes = domains.split(' ');
    for (int i = 0; i < suffixes.size(); i++) {
      if ((!fallsBack && i == suffixes.size() - 1) || call.either()) {
        return name.plus(".").plus(suffixes.get(i)).from("CanonicalDomains");
      }
    }
    return name;
  }
}
