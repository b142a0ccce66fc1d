package dev.hostgate.lint;

import dev.hostgate.finding.Sighting;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.read.Document;
import dev.hostgate.lint.read.Kind;
import dev.hostgate.lint.read.MalformedException;
import dev.hostgate.lint.read.Piece;
import dev.hostgate.net.Endpoint;
import dev.hostgate.program.TaughtCommand;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.program.tasks.TaskRunner;
import dev.hostgate.report.Secrets;
import dev.hostgate.shell.Step;
import dev.hostgate.shell.Survey;
import dev.hostgate.text.Snippet;
import dev.hostgate.text.Text;
import dev.hostgate.text.Wildcards;
import dev.hostgate.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lints one file. What it keeps is small, and is put together with the other files' at the end. */
final class FileLint {
  /**
   * A finding, before it is known what the other files make of it.
   *
   * @param suppressedBy the {@link Page#key} of each suppression that applies
   * @param uncalled the function that it is in, if that was run although nothing here calls it
   */
  record Candidate(Finding finding, List<String> suppressedBy, @Nullable String uncalled) {}

  final Target target;
  final long size;
  final List<Candidate> candidates = new ArrayList<>();

  /** By {@link Page#key}, what to report if a suppression is never used. */
  final Map<String, Finding> ifUnused = new LinkedHashMap<>();

  final Set<String> sourced = new HashSet<>();
  final Set<String> called = new HashSet<>();
  final List<Target> included = new ArrayList<>();
  @Nullable String fault;
  @Nullable String skipped;
  boolean linted;
  boolean isTemplate;

  private final Judge judge;
  private final List<TaughtCommand> taught;
  private final Placement placement;

  FileLint(Target target, Judge judge, List<TaughtCommand> taught) {
    this.target = target;
    this.size = new File(target.checkout().root().toFile(), target.path()).length();
    this.judge = judge;
    this.taught = taught;
    this.placement = new Placement(target.checkout());
  }

  void run() {
    try {
      Kind kind = kind();
      String text = kind == null ? "" : target.checkout().text(target.path());
      if (kind == null || Encoding.isBinary(text)) {
        skipped = kind == null ? "it is of no kind that lint reads" : "it is binary";
      } else {
        read(text, kind);
      }
    } catch (IOException | MalformedException e) {
      // Java puts this character for the bytes, and then finds no such file.
      boolean misnamed = size == 0 && target.path().contains("\uFFFD");
      fault = misnamed ? "has a name that is not valid UTF-8; rename it" : e.getMessage();
    } catch (StackOverflowError | OutOfMemoryError e) {
      fault = "is too large or too deeply nested to be analysed";
    } catch (RuntimeException e) {
      fault = "caused an internal error in hostgate (" + e.getClass().getSimpleName() + ")";
    } finally {
      placement.forgetFiles();
    }
  }

  private void read(String text, Kind kind) throws MalformedException {
    try {
      lint(kind.read(target.path(), text, target.checkout()), kind);
      linted = true;
    } catch (MalformedException e) {
      isTemplate = kind.isTemplate(text);
      if (!isTemplate) {
        throw e;
      }
    }
  }

  /** Only a file that the user has named comes without a kind. */
  private @Nullable Kind kind() throws IOException {
    Kind kind = target.kind();
    if (kind != null) {
      return kind;
    }
    String first = target.checkout().firstLine(target.path());
    kind = Kind.ofFirstLine(first);
    return kind != null
        ? kind
        : Kind.ofNamed(Path.of(target.path()).getFileName().toString(), first);
  }

  private void lint(Document document, Kind kind) {
    Page page = new Page(target.name(), document, kind);
    Set<Span> broken = new HashSet<>();
    for (List<Piece> job : document.jobs()) {
      for (Sighting sighting : survey(job, kind)) {
        List<Site> sites = placement.sites(sighting, page, job);
        Endpoint host = sighting.endpoint();
        boolean own = host != null && document.ownHosts().contains(host.host());
        // After one error in a sketch, the rest of its block has more of them.
        boolean repeated =
            kind == Kind.MARKDOWN
                && sighting.kind() == Sighting.Kind.SYNTAX_ERROR
                && !sites.isEmpty()
                && !broken.add(document.blockAt(sites.get(0).span()));
        // A task file that is here says so itself.
        boolean elsewhere = kind != Kind.TASKS && sighting.detail().equals(TaskRunner.UNREADABLE);
        if (!own && !repeated && !elsewhere) {
          add(sighting, sites, kind);
        }
      }
    }
    for (Piece mention : document.mentions()) {
      for (Sighting sighting : survey(List.of(mention), kind)) {
        // In "ssh host" or "curl url" the word only stands for a host.
        Endpoint host = sighting.kind() == Sighting.Kind.HOST ? sighting.endpoint() : null;
        if (host != null && host.host().contains(".") && !UnknownProgram.isGuess(sighting.via())) {
          add(sighting, placement.sites(sighting, page, List.of(mention)), kind);
        }
      }
    }
    for (Snippet line : document.foreign()) {
      Site site = Site.of(page, line, new Span(0, line.chars().length()), null, false);
      add(judge.foreign(site), List.of(site), null);
    }
    page.suppressions.forEach(suppression -> expect(page, suppression));
    document.includes().forEach(pattern -> include(Document.ROOT, pattern, kind));
    document.companions().forEach((pattern, other) -> include(Document.ROOT, pattern, other));
  }

  private List<Sighting> survey(List<Piece> job, Kind kind) {
    Text hole = Text.unknown(kind.hole());
    String file = kind == Kind.SCRIPT ? target.path() : null;
    List<Step> steps = new ArrayList<>();
    for (Piece piece : job) {
      Text code = hole.derive(piece.code().chars());
      steps.add(new Step(hole.derive(piece.setup()), code, file, piece.isolated()));
    }
    Survey.Result result = Survey.of(steps, target.checkout(), taught);
    result.sourced().forEach(path -> sourced.add(target.checkout().name(path)));
    result.called().forEach(function -> called.add(target.checkout().name(function)));
    result.unfinished().forEach(library -> include(Document.ROOT, library, Kind.SCRIPT));
    return result.sightings();
  }

  private void add(Sighting sighting, List<Site> sites, Kind kind) {
    if (!sites.isEmpty()) {
      // A URL among the arguments of an MCP server is the address of its service.
      boolean guessed = kind != Kind.AGENT_SETTINGS && UnknownProgram.isGuess(sighting.via());
      int function = sighting.uncalled();
      add(
          judge.judge(sighting, sites, guessed),
          sites,
          function < 0 ? null : Survey.function(target.name(), function));
    }
  }

  private void add(@Nullable Finding finding, List<Site> sites, @Nullable String uncalled) {
    if (finding == null) {
      return;
    }
    List<String> keys = new ArrayList<>();
    Finding judged = finding;
    for (Site site : finding.isExcusable() ? sites : List.<Site>of()) {
      for (Suppression suppression : site.page().suppressions) {
        if (suppression.applies(finding.broken(), site.span())) {
          keys.add(site.page().key(suppression, finding.broken()));
          judged = finding.excused(new Finding.Excuse(true, Secrets.mask(suppression.reason())));
        }
      }
    }
    candidates.add(new Candidate(judged, keys, uncalled));
  }

  private void expect(Page page, Suppression suppression) {
    Site site = new Site(page, suppression.at());
    String why = suppression.fault();
    if (why != null) {
      add(judge.unusedSuppression(site, why), List.of(site), null);
      return;
    }
    for (String id : suppression.ids()) {
      Rule rule = Objects.requireNonNull(Rule.of(id));
      if (rule != Rule.UNUSED_SUPPRESSION) {
        Finding unused = judge.unusedSuppression(site, "there is no " + id + " here to suppress");
        boolean excused = suppression.ids().contains(Rule.UNUSED_SUPPRESSION.id());
        Finding.Excuse excuse = new Finding.Excuse(true, Secrets.mask(suppression.reason()));
        ifUnused.put(page.key(suppression, rule), excused ? unused.excused(excuse) : unused);
      }
    }
  }

  /**
   * Follows a path in which {@code *} stands for part of a name, and {@code **} for any folders.
   */
  private void include(String folder, String pattern, Kind kind) {
    Checkout checkout = target.checkout();
    String first = StringUtils.substringBefore(pattern, '/');
    String rest = StringUtils.substringAfter(pattern, '/');
    for (String name : first.contains("*") ? checkout.list(folder) : List.of(first)) {
      String child = folder + "/" + name;
      String path = checkout.find(child);
      boolean isFolder = checkout.kind(child) == Workspace.Kind.DIRECTORY;
      if (path == null) {
        continue;
      }
      if (isFolder && first.startsWith("**") && child.equals(checkout.realPath(child))) {
        include(child, pattern, kind);
      }
      if (isFolder && !rest.isEmpty() && Wildcards.matches(first, name)) {
        include(child, rest, kind);
      } else if (!isFolder && rest.isEmpty() && Wildcards.matches(first, name)) {
        included.add(new Target(checkout, path, kind, false));
      }
    }
  }
}
