package dev.hostgate.protocol;

import com.google.common.base.Ascii;
import java.nio.file.Path;

/**
 * Tells the launcher who handles a system call on a file. The launcher's file_rules.h has the same
 * letters.
 *
 * @param text a real path, or an fnmatch pattern that starts with a star
 */
public record FileRule(Kind kind, String text) {
  /**
   * The kinds of rule. Of the first five other than GUARDED, the rule on the deepest path applies
   * to everything below it.
   */
  public enum Kind {
    /** The kernel makes the writes, since the path is mounted writable. */
    NATIVE('n'),
    /** The launcher makes the writes. */
    SUPERVISED('w'),
    /** The JVM is told of a write, which the kernel then refuses. */
    READ_ONLY('r'),
    /** The JVM decides on each write. */
    GUARDED('g'),
    /** The JVM is told of reads too. */
    HIDDEN('h'),
    /** As {@link #GUARDED}, for any path that starts with this text, supervised or not. */
    GUARDED_PREFIX('+'),
    /** The JVM decides on each change to this very path. */
    PINNED('p'),
    /** As {@link #GUARDED}, for a supervised path, taken from its supervised folder's name on. */
    GUARDED_PATTERN('*'),
    /** The JVM is told of a rename, which goes ahead if the JVM is gone. */
    WATCHED_PATTERN('?'),
    /** The JVM is told of a read, which goes ahead if the JVM is gone. */
    READ_PATTERN('<'),
    /**
     * Even the reads of programs that walk a tree are trapped, and links are followed. That is
     * slower.
     */
    EVERY_READ('!');

    private final char letter;

    Kind(char letter) {
      this.letter = letter;
    }
  }

  /** Returns a rule for the paths that start with this one, whatever characters it has. */
  public static FileRule readsOf(Path path) {
    return new FileRule(Kind.READ_PATTERN, "*" + literal(path) + "*");
  }

  /** Returns a pattern that matches just this text. */
  public static String literal(Path path) {
    return path.toString().replaceAll("[*?\\[\\\\]", "\\\\$0");
  }

  String item() {
    return kind.letter + (kind.compareTo(Kind.PINNED) < 0 ? text : Ascii.toLowerCase(text));
  }
}
