package dev.hostgate.lint.read;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.text.Snippet;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** One file, and what a reader has found in it. */
public final class Document {
  /** Where the analysis takes the repository to be, so that its real place makes no difference. */
  public static final String ROOT = "/repository";

  private final String path;
  private final String text;
  private final Workspace workspace;
  private final List<List<Piece>> jobs = new ArrayList<>();
  private final List<Span> blocks = new ArrayList<>();
  private final List<Snippet> foreign = new ArrayList<>();
  private final List<String> includes = new ArrayList<>();

  Document(String path, String text, Workspace workspace) {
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

  /** Returns the runs of pieces, each of which starts in a fresh checkout. */
  public List<List<Piece>> jobs() {
    return jobs;
  }

  /** Returns the stretches, such as steps, that a suppression on the line above covers whole. */
  public List<Span> blocks() {
    return blocks;
  }

  /** Returns the lines that are run, but by something other than a POSIX shell. */
  public List<Snippet> foreign() {
    return foreign;
  }

  /** Returns patterns, from the root, of more files of the same kind that this one brings in. */
  public List<String> includes() {
    return includes;
  }

  Workspace workspace() {
    return workspace;
  }

  Snippet whole() {
    return Snippet.of(text, 0, text.length());
  }

  /** Returns the absolute path of the file's folder. */
  String folder() {
    return StringUtils.substringBeforeLast(ROOT + "/" + path, "/");
  }

  void add(Piece piece) {
    jobs.add(List.of(piece));
  }

  void add(List<Piece> job) {
    if (!job.isEmpty()) {
      jobs.add(List.copyOf(job));
    }
  }

  void block(int start, int end) {
    blocks.add(new Span(start, Math.max(start, end)));
  }

  /** Of PowerShell or cmd, returns the lines that mean the same to bash, and notes the others. */
  List<Piece> sift(String setup, Snippet code) {
    List<Piece> pieces = new ArrayList<>();
    for (Snippet line : code.lines()) {
      String chars = line.chars().strip();
      if (Shells.looksLikeCommand(chars) && !chars.endsWith("^") && Shells.parses(chars)) {
        pieces.add(Piece.isolated(setup, line));
      } else if (!chars.isEmpty() && !chars.startsWith("#")) {
        foreign.add(line.strip());
      }
    }
    return pieces;
  }
}
