package dev.hostgate.redaction;

import java.util.List;
import java.util.function.Predicate;

/**
 * The absolute paths that the two settings for reading come to.
 *
 * @param writable tells whether an earlier command could have put a link at a real path
 */
public record ReadRules(List<String> denied, List<String> allowed, Predicate<String> writable) {
  public static final String DENY = "filesystem.denyRead";
  public static final String ALLOW = "filesystem.allowRead";
}
