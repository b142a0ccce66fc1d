package dev.hostgate.sandbox.policy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a sandboxed command may do with one path and all that is below it.
 *
 * @param path absolute; it may be missing, or lead through symbolic links
 * @param why the setting or the built-in purpose that the rule comes from, for people to read
 * @param content what a {@link Access#STAND_IN} holds, the folder that takes the place of a {@link
 *     Access#CACHE}, the name of a path that is guarded {@link GuardedFormat#AT_HOME}, and
 *     otherwise null
 * @param guard if set, and the launcher makes the writes there, the path is writable after all and
 *     each change is judged as one to such a file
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
    /** Says nothing but what its {@link PathRule#guard} does. */
    GUARDED,
    /** Appears empty, and cannot be written. */
    HIDDEN,
    /** As {@link #HIDDEN}, but opening a file fails. No stand-in is shown in it. */
    UNREADABLE,
    /** Readable although it is, or lies in, a hidden or unreadable path. */
    READABLE,
    /**
     * A file that reads as other text, and cannot be written. It may lie in a hidden folder, and
     * comes before a {@link #READABLE} rule on the same path.
     */
    STAND_IN,
    /** Hidden, and no {@link #READABLE} or {@link #WRITABLE} rule can show any of it. */
    SEALED,
    /** Readable, and no more, even in a sealed folder. */
    WINDOW,
    /** Writable whatever other rules say. */
    INBOX
  }

  public PathRule(Access access, Path path, String why, @Nullable String content) {
    this(access, path, why, content, null);
  }

  public PathRule {
    boolean needsContent =
        access == Access.STAND_IN || access == Access.CACHE || guard == GuardedFormat.AT_HOME;
    if (!path.isAbsolute() || (content != null) != needsContent) {
      throw new IllegalArgumentException("a bad " + access + " rule for " + path);
    }
  }
}
