package dev.hostgate.workspace;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an absolute path leads when its symbolic links are followed one by one, as the kernel
 * follows them. The path need not exist.
 *
 * @param links the real path of each link on the way, in order
 * @param tooManyLinks whether the kernel would give up. The links beyond its limit are not
 *     followed.
 */
public record LinkWalk(String path, List<String> links, boolean tooManyLinks) {
  /** Linux's own limit. */
  private static final int MAX_LINKS = 40;

  private static final Splitter NAMES = Splitter.on('/').omitEmptyStrings();

  /** Says what counts as a link. It is asked about every step, also {@code .} and {@code ..}. */
  @FunctionalInterface
  public interface LinkReader<E extends Exception> {
    /**
     * Returns the text of the link at {@code next}, or null if there is none to follow.
     *
     * @param from the real path that the walk has reached
     */
    @Nullable String targetOf(String from, String next) throws E;
  }

  public static <E extends Exception> LinkWalk of(String path, LinkReader<E> reader) throws E {
    Deque<String> ahead = new ArrayDeque<>(NAMES.splitToList(path));
    List<String> links = new ArrayList<>(0);
    boolean tooManyLinks = false;
    String at = "/";
    while (!ahead.isEmpty()) {
      String next = step(at, ahead.pop());
      String target = reader.targetOf(at, next);
      if (target == null || links.size() == MAX_LINKS) {
        tooManyLinks |= target != null;
        at = next;
      } else {
        links.add(next);
        at = target.startsWith("/") ? "/" : at;
        Lists.reverse(NAMES.splitToList(target)).forEach(ahead::push);
      }
    }
    return new LinkWalk(at, links, tooManyLinks);
  }

  private static String step(String folder, String name) {
    return switch (name) {
      case "." -> folder;
      case ".." -> folder.substring(0, Math.max(1, folder.lastIndexOf('/')));
      default -> folder.equals("/") ? "/" + name : folder + "/" + name;
    };
  }
}
