package dev.hostgate.lint.source;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.value.Snippet;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** One file, and what a reader has found in it. */
public final class AutomationFile {
  /** Where the analysis takes the repository to be, so that its real place makes no difference. */
  public static final String ROOT = "/repository";

  private final String path;
  private final String text;
  private final Workspace workspace;
  private final List<List<EmbeddedScript>> jobs = new ArrayList<>();
  private final List<Span> blocks = new ArrayList<>();
  private final List<Snippet> nonShellLines = new ArrayList<>();
  private final Map<String, FileKind> includes = new LinkedHashMap<>();
  private final List<EmbeddedScript> inlineCommands = new ArrayList<>();
  private final Set<String> ownHosts = new HashSet<>();

  public AutomationFile(String path, String text, Workspace workspace) {
    this.path = path;
    this.text = text;
    this.workspace = workspace;
  }

  /** Returns the path from the repository's root. */
  public String path() {
    return path;
  }

  public String text() {
    return text;
  }

  /** Returns the lists of scripts that run in turn. Each list starts in a fresh checkout. */
  public List<List<EmbeddedScript>> jobs() {
    return jobs;
  }

  /** Returns the spans, such as steps, that a suppression on the line above covers whole. */
  public List<Span> blocks() {
    return blocks;
  }

  /** Returns the first block in which a span starts, or else the span. */
  public Span blockAt(Span inner) {
    return blocks.stream()
        .filter(block -> block.start() <= inner.start() && inner.start() <= block.end())
        .findFirst()
        .orElse(inner);
  }

  /** Returns the lines that are run, but by something other than a POSIX shell. */
  public List<Snippet> nonShellLines() {
    return nonShellLines;
  }

  /** Returns patterns, from the root, of files that belong with this one, and their kinds. */
  public Map<String, FileKind> includes() {
    return includes;
  }

  /** Returns the commands that prose only quotes. They may be fragments, so only hosts count. */
  public List<EmbeddedScript> inlineCommands() {
    return inlineCommands;
  }

  /** Returns the names that stand for the file's own containers, and are no hosts on a network. */
  public Set<String> ownHosts() {
    return ownHosts;
  }

  /**
   * Adds a file that belongs with this one, by its pattern from this file's folder, or with a slash
   * from the root.
   */
  public void include(String pattern, FileKind kind) {
    String full =
        pattern.startsWith("/") ? pattern : folder().substring(ROOT.length()) + "/" + pattern;
    includes.put(full.substring(1), kind);
  }

  public Workspace workspace() {
    return workspace;
  }

  public Snippet whole() {
    return Snippet.of(text, 0, text.length());
  }

  /** Returns the absolute path of the file's folder. */
  public String folder() {
    return StringUtils.substringBeforeLast(ROOT + "/" + path, "/");
  }

  public void add(EmbeddedScript script) {
    jobs.add(List.of(script));
  }

  public void add(List<EmbeddedScript> job) {
    if (!job.isEmpty()) {
      jobs.add(List.copyOf(job));
    }
  }

  public void addBlock(int start, int end) {
    blocks.add(new Span(start, Math.max(start, end)));
  }

  /** Returns the scripts for code that is given to a shell or an interpreter; "" is bash. */
  public List<EmbeddedScript> scriptsFor(String shell, String setup, Snippet code) {
    String program = StringUtils.substringBefore(shell, ' ');
    if (shell.isEmpty() || program.equals(ShellTexts.HOLE) || ShellTexts.startsShell(shell)) {
      return List.of(EmbeddedScript.isolated(setup, code));
    }
    if (program.matches("python[\\d.]*+|node|ruby|perl")) {
      Snippet option = Snippet.at(program.startsWith("python") ? "-c" : "-e", code.offset(0));
      int start = code.strip().offset(0);
      return List.of(
          EmbeddedScript.program(setup, List.of(Snippet.at(program, start), option, code)));
    }
    return commandsInOtherShell(setup, code);
  }

  /** Returns the lines of PowerShell or cmd that mean the same to bash, and notes the others. */
  public List<EmbeddedScript> commandsInOtherShell(String setup, Snippet code) {
    List<EmbeddedScript> scripts = new ArrayList<>();
    for (Snippet line : code.lines()) {
      String chars = line.chars().strip();
      if (ShellTexts.looksLikeCommand(chars) && !chars.endsWith("^") && ShellTexts.parses(chars)) {
        scripts.add(EmbeddedScript.isolated(setup, line));
      } else if (!chars.isEmpty() && !chars.startsWith("#")) {
        nonShellLines.add(line.strip());
      }
    }
    return scripts;
  }
}
