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

/** The findings that a repository has accepted for now. It holds no line numbers. */
public final class Baseline {
  /** The version of the file's format, which a JSON report shares. */
  public static final int VERSION = 1;

  private static final LintFinding.Excuse EXCUSE = new LintFinding.Excuse(false, "in the baseline");

  /** Each entry's fingerprint, and what a host's entry is also known by. */
  private final List<Known> entries = new ArrayList<>();

  private record Known(String fingerprint, String use) {}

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
    if (!top.get("version").textOr("").equals(String.valueOf(VERSION))
        || top.get("findings").type() != DocumentNode.Type.LIST) {
      throw new IOException("is no lint baseline of version " + VERSION);
    }
    for (DocumentNode entry : top.get("findings").items()) {
      entries.add(
          new Known(
              entry.get("fingerprint").textOr(""),
              use(
                  entry.get("rule").textOr(""),
                  entry.get("file").textOr(""),
                  entry.get("host").textOr(""),
                  entry.get("port").textOr("null"))));
    }
  }

  /**
   * Excuses one finding for each entry: one with the same command, or failing that one with the
   * same host in the same file, so that a command may be edited but not added.
   */
  public LintReport apply(LintReport report) {
    Map<String, Deque<Known>> byFingerprint = new HashMap<>();
    Map<String, Integer> spare = new HashMap<>();
    for (Known entry : entries) {
      byFingerprint.computeIfAbsent(entry.fingerprint(), key -> new ArrayDeque<>()).add(entry);
      spare.merge(entry.use(), 1, Integer::sum);
    }
    List<LintFinding> all = new ArrayList<>(report.all());
    all.replaceAll(
        finding -> {
          Deque<Known> same = isOpen(finding) ? byFingerprint.get(finding.fingerprint()) : null;
          if (same == null || same.isEmpty()) {
            return finding;
          }
          spare.merge(same.remove().use(), -1, Integer::sum);
          return finding.excused(EXCUSE);
        });
    all.replaceAll(
        finding -> {
          Endpoint host = finding.endpoint();
          if (host == null || !isOpen(finding)) {
            return finding;
          }
          String use =
              use(
                  finding.broken().id(),
                  finding.location().file(),
                  host.host(),
                  String.valueOf(host.port()));
          return spare.merge(use, -1, Integer::sum) >= 0 ? finding.excused(EXCUSE) : finding;
        });
    all.replaceAll(
        finding ->
            isOpen(finding)
                    && finding.otherPrints().stream()
                        .anyMatch(
                            print ->
                                !print.equals(finding.fingerprint())
                                    && byFingerprint.containsKey(print))
                ? finding.excused(EXCUSE)
                : finding);
    // A registry may have gained a host since the baseline was written.
    Set<Object> accepted = new HashSet<>();
    all.stream()
        .filter(finding -> EXCUSE.equals(finding.excuse()))
        .forEach(finding -> accepted.add(FindingGroups.use(finding)));
    all.replaceAll(
        finding ->
            isOpen(finding) && accepted.contains(FindingGroups.use(finding))
                ? finding.excused(EXCUSE)
                : finding);
    return report.with(all);
  }

  private static boolean isOpen(LintFinding finding) {
    return finding.excuse() == null && finding.isExcusable();
  }

  private static String use(String rule, String file, String host, String port) {
    return String.join("\n", rule, file, host, port);
  }
}
