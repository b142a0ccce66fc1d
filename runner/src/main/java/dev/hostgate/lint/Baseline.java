package dev.hostgate.lint;

import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.net.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The findings that a repository has accepted for now. It holds no line numbers. */
public final class Baseline {
  /** The version of the file's format, which a JSON report shares. */
  public static final int VERSION = 1;

  private static final LintFinding.Excuse EXCUSE = new LintFinding.Excuse(false, "in the baseline");

  /** Each entry's fingerprint, and what a host's entry is also known by. */
  private final List<AcceptedFinding> entries = new ArrayList<>();

  private record AcceptedFinding(String fingerprint, String use) {}

  /** Reads a baseline or a JSON report. An exception's message completes "the baseline …". */
  public Baseline(Path file) throws IOException {
    DocumentNode top;
    try {
      top =
          DocumentFormat.JSON.parse(
              new DecodedText(Files.readAllBytes(file)).text(), file.toString());
    } catch (NoSuchFileException e) {
      throw new IOException("does not exist: make it with --write-baseline", e);
    } catch (MalformedDocumentException e) {
      throw new IOException("is damaged: " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException("cannot be read", e);
    }
    if (!top.textOf("version").equals(String.valueOf(VERSION))
        || top.get("findings").type() != DocumentNode.Type.LIST) {
      throw new IOException("is no lint baseline of version " + VERSION);
    }
    for (DocumentNode entry : top.get("findings").items()) {
      entries.add(
          new AcceptedFinding(
              entry.textOf("fingerprint"),
              use(
                  entry.textOf("rule"),
                  entry.textOf("file"),
                  entry.textOf("host"),
                  entry.get("port").textOr("null"))));
    }
  }

  /**
   * Excuses one finding for each entry: one with the same command, or failing that one with the
   * same host in the same file, so that a command may be edited but not added.
   */
  public LintReport apply(LintReport report) {
    Map<String, Deque<AcceptedFinding>> byFingerprint = new HashMap<>();
    Map<String, Integer> spare = new HashMap<>();
    for (AcceptedFinding entry : entries) {
      byFingerprint.computeIfAbsent(entry.fingerprint(), key -> new ArrayDeque<>()).add(entry);
      spare.merge(entry.use(), 1, Integer::sum);
    }
    List<LintFinding> all = new ArrayList<>(report.all());
    excuse(
        all,
        finding -> {
          Deque<AcceptedFinding> same = byFingerprint.get(finding.fingerprint());
          AcceptedFinding entry = same == null ? null : same.poll();
          if (entry != null) {
            spare.merge(entry.use(), -1, Integer::sum);
          }
          return entry != null;
        });
    excuse(
        all,
        finding -> {
          Endpoint host = finding.endpoint();
          return host != null && spare.merge(use(finding, host), -1, Integer::sum) >= 0;
        });
    excuse(
        all,
        finding ->
            finding.otherFingerprints().stream()
                .anyMatch(
                    other ->
                        !other.equals(finding.fingerprint()) && byFingerprint.containsKey(other)));
    // A registry may have gained a host since the baseline was written.
    Set<Object> accepted = new HashSet<>();
    all.stream()
        .filter(finding -> EXCUSE.equals(finding.excuse()))
        .forEach(finding -> accepted.add(FindingGroups.use(finding)));
    excuse(all, finding -> accepted.contains(FindingGroups.use(finding)));
    return report.with(all);
  }

  /** Excuses the findings that still count and pass the test, which is asked about no others. */
  private static void excuse(List<LintFinding> all, Predicate<LintFinding> isAccepted) {
    all.replaceAll(
        finding ->
            finding.excuse() == null && finding.isExcusable() && isAccepted.test(finding)
                ? finding.excused(EXCUSE)
                : finding);
  }

  private static String use(LintFinding finding, Endpoint host) {
    return use(
        finding.requireRule().id(),
        finding.location().file(),
        host.host(),
        String.valueOf(host.port()));
  }

  private static String use(String rule, String file, String host, String port) {
    return String.join("\n", rule, file, host, port);
  }
}
