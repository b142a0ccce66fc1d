package dev.hostgate.network.credentials.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.value.Wildcards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The files of the user's ssh configuration. They choose the keys and can have ssh run a command,
 * so ssh is asked about them only if no sandboxed command can change one.
 */
final class SshConfigFiles {
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s=\"'])++");
  private static final CharMatcher QUOTE = CharMatcher.anyOf("\"'");

  /** Each of these tokens matches any text, which finds more files than ssh would. */
  private static final Pattern VARYING = Pattern.compile("\\[[^]]*]|%.|\\?|\\\\.");

  private final KeyPrograms programs;
  private final Set<Path> seen = new HashSet<>();
  private final Map<String, String> hostNames = new LinkedHashMap<>();

  SshConfigFiles(KeyPrograms programs) throws UnusableKeyException {
    this.programs = programs;
    read(userFolder().resolve("config"), userFolder());
    read(Path.of("/etc/ssh/ssh_config"), Path.of("/etc/ssh"));
  }

  /** ssh takes the home folder from the account, whatever HOME says. */
  static Path accountHome() {
    return Path.of(System.getProperty("user.home"));
  }

  static Path userFolder() {
    return accountHome().resolve(".ssh");
  }

  /** Returns the names after {@code Host} in the blocks that give this {@code HostName}. */
  List<String> aliasesOf(String host) {
    return hostNames.keySet().stream().filter(name -> host.equals(hostNames.get(name))).toList();
  }

  private void read(Path file, Path base) throws UnusableKeyException {
    requireTrusted(file);
    if (!Files.isRegularFile(file) || !seen.add(file.normalize())) {
      return;
    }
    List<String> aliases = List.of();
    for (String line : lines(file)) {
      List<String> words =
          WORD.matcher(line).results().map(w -> QUOTE.removeFrom(w.group())).toList();
      if (words.size() < 2) {
        continue;
      }
      List<String> values = words.subList(1, words.size());
      switch (Ascii.toLowerCase(words.get(0))) {
        case "host" -> aliases = values;
        case "match" -> aliases = List.of();
        case "hostname" ->
            aliases.forEach(name -> hostNames.putIfAbsent(name, Ascii.toLowerCase(values.get(0))));
        case "include" -> {
          for (String pattern : values) {
            include(pattern, base);
          }
        }
        default -> {}
      }
    }
  }

  private void include(String written, Path base) throws UnusableKeyException {
    String pattern = SshOptions.withVariables(written, programs.environment());
    // Here alone, ssh takes a tilde for HOME.
    String home = programs.environment().getOrDefault("HOME", accountHome().toString());
    pattern = pattern.startsWith("~/") ? home + pattern.substring(1) : pattern;
    pattern = VARYING.matcher(pattern.replace("%d", accountHome().toString())).replaceAll("*");
    List<Path> paths = List.of(Path.of("/"));
    for (Path part : base.resolve(pattern)) {
      List<Path> longer = new ArrayList<>();
      for (Path folder : paths) {
        longer.addAll(matches(folder, part.toString()));
      }
      paths = longer;
    }
    for (Path file : paths) {
      read(file, base);
    }
  }

  private List<Path> matches(Path folder, String pattern) throws UnusableKeyException {
    if (!pattern.contains("*")) {
      return List.of(folder.resolve(pattern));
    }
    requireTrusted(folder);
    String[] names = folder.toFile().list((in, name) -> Wildcards.matches(pattern, name));
    return names == null ? List.of() : List.of(names).stream().map(folder::resolve).toList();
  }

  private void requireTrusted(Path path) throws UnusableKeyException {
    if (!programs.isTrusted(path)) {
      throw new UnusableKeyException(
          "a sandboxed command could change " + path + ", which is part of ssh's configuration");
    }
  }

  private static List<String> lines(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8).lines().toList();
    } catch (IOException unreadable) {
      return List.of();
    }
  }
}
