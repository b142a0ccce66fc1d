package dev.hostgate.sandbox.policy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a sandboxed command may do with one path and everything below it.
 *
 * @param path an absolute path, which may be missing or lead through symbolic links
 * @param why the setting or built-in purpose that the rule comes from, for people to read
 * @param content the text of a {@link Access#REPLACED} file, the folder that replaces a {@link
 *     Access#CACHE}, or the name of a path that is guarded {@link GuardedFormat#AT_HOME}; otherwise
 *     null
 * @param guard if it is set and the launcher makes the writes, the path is writable after all, and
 *     each change is judged as a change to a file of this format
 */
public record PathRule(
    Access access, Path path, String why, @Nullable String content, @Nullable GuardedFormat guard) {
  /**
   * The kinds of rule. A path without one can be read but not written. Unless a kind says
   * otherwise, the rule on the deepest path decides, and of two on one path the one that allows.
   */
  public enum Access {
    WRITABLE,
    /** Writable, but the writes go to a folder of the project's own and not to the user's. */
    CACHE,
    /** Left out of a writable folder that holds it. If it is missing, it cannot be created. */
    NOT_WRITABLE,
    /** Never writable, whatever other rules say; nor can it be created, moved or replaced. */
    READ_ONLY,
    /** As {@link #READ_ONLY}, for a file whose readers would fail on a folder of its name. */
    READ_ONLY_FILE,
    /** As {@link #READ_ONLY}, for a file whose readers would fail even on an empty one. */
    READ_ONLY_OR_ABSENT,
    /** A missing git folder. If the command makes it, it does not get to keep any hook. */
    NO_HOOKS,
    /** The same, and it keeps only harmless configuration. */
    NO_HOOKS_OR_CONFIG,
    /** Has no effect other than that of its {@link PathRule#guard}. */
    GUARDED,
    /** Appears empty, and cannot be written. */
    HIDDEN,
    /** As {@link #HIDDEN}, but opening a file fails. No redacted copy is shown in it. */
    UNREADABLE,
    /** Readable although it is, or lies in, a hidden or unreadable path. */
    READABLE,
    /**
     * A file that reads as other text, and cannot be written. It may lie in a hidden folder, and
     * comes before a {@link #READABLE} rule on the same path.
     */
    REPLACED,
    /** Hidden, and no {@link #READABLE} or {@link #WRITABLE} rule can show any of it. */
    SEALED,
    /** Readable but never writable, even in a sealed folder. */
    ALWAYS_READABLE,
    /** Writable whatever other rules say. */
    ALWAYS_WRITABLE
  }

  public PathRule(Access access, Path path, String why, @Nullable String content) {
    this(access, path, why, content, null);
  }

  public PathRule {
    boolean needsContent =
        access == Access.REPLACED || access == Access.CACHE || guard == GuardedFormat.AT_HOME;
    if (!path.isAbsolute() || (content != null) != needsContent) {
      throw new IllegalArgumentException("a bad " + access + " rule for " + path);
    }
  }
}
