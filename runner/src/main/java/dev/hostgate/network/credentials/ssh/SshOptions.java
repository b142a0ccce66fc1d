package dev.hostgate.network.credentials.ssh;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.network.credentials.UserPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the user's own configuration says about one destination, as {@code ssh -G} prints it. */
final class SshOptions {
  /** A command chooses these names, and {@code Match exec} may put them in a shell command. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w:][\\w.:@+-]{0,254}");

  private static final Pattern TOKEN = Pattern.compile("%(.)");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}|^\\$(\\w+)$");

  /** ssh prints a list of files on one line, without quotes. */
  private static final Splitter PATHS = Splitter.onPattern(" (?=[/~])");

  private final ListMultimap<String, String> values = ArrayListMultimap.create();
  private final Map<String, String> environment;

  SshOptions(String printed, Map<String, String> environment) {
    this.environment = environment;
    for (String line : printed.lines().toList()) {
      values.put(StringUtils.substringBefore(line, ' '), StringUtils.substringAfter(line, ' '));
    }
  }

  /** Returns null if ssh may not be given that name. Nothing is looked up in the DNS. */
  static @Nullable SshOptions of(
      KeyPrograms programs, String name, @Nullable String user, @Nullable Integer port)
      throws UnusableKeyException {
    if (!PLAIN_NAME.matcher(name).matches()) {
      return null;
    }
    List<String> words = new ArrayList<>(List.of("ssh", "-G", "-T"));
    words.addAll(List.of("-oCanonicalizeHostname=no", "-oCanonicalizePermittedCNAMEs=none"));
    if (user != null && PLAIN_NAME.matcher(user).matches()) {
      words.addAll(List.of("-l", user));
    }
    if (port != null) {
      words.addAll(List.of("-p", port.toString()));
    }
    words.addAll(List.of("--", name));
    UserPrograms.Result result = programs.run(programs.command(words), KeyPrograms.SHORT_TIMEOUT);
    if (!result.succeeded()) {
      throw new UnusableKeyException(
          "ssh -G, which must be OpenSSH 8.9 or later, failed: " + result.errorText());
    }
    return new SshOptions(result.out(), programs.environment());
  }

  Endpoint endpoint() {
    String host = Objects.requireNonNullElse(HostNames.normalise(value("hostname")), "");
    return new Endpoint(host, Ints.tryParse(value("port")));
  }

  /** Returns nothing if there is none. */
  String hostKeyAlias() {
    return value("hostkeyalias");
  }

  boolean identitiesOnly() {
    return value("identitiesonly").equals("yes");
  }

  List<Path> identityFiles() {
    return paths(values.get("identityfile"));
  }

  List<Path> certificateFiles() {
    return paths(values.get("certificatefile"));
  }

  List<Path> knownHostsFiles() {
    return paths(
        Iterables.concat(
            PATHS.split(value("userknownhostsfile")), PATHS.split(value("globalknownhostsfile"))));
  }

  /** Returns the socket of the user's agent, or null. */
  @Nullable Path agent() {
    String named = value("identityagent");
    boolean usual = named.isEmpty() || named.equals("SSH_AUTH_SOCK");
    return Iterables.getFirst(paths(List.of(usual ? "$SSH_AUTH_SOCK" : named)), null);
  }

  private String value(String keyword) {
    List<String> all = values.get(keyword);
    return all.isEmpty() ? "" : all.get(0);
  }

  /** A relative path would be the project's, and "none" is no path. */
  private List<Path> paths(Iterable<String> written) {
    List<Path> paths = new ArrayList<>();
    for (String one : written) {
      String path =
          TOKEN
              .matcher(one.startsWith("~/") ? "%d" + one.substring(1) : one)
              .replaceAll(token -> Matcher.quoteReplacement(token(token.group(1))));
      path = withVariables(path, environment);
      if (path.startsWith("/")) {
        paths.add(Path.of(path));
      }
    }
    return paths;
  }

  private String token(String letter) {
    return switch (letter) {
      case "%" -> "%";
      case "d" -> SshConfigFiles.accountHome().toString();
      case "h" -> value("hostname");
      case "k" -> hostKeyAlias().isEmpty() ? value("host") : hostKeyAlias();
      case "n" -> value("host");
      case "p" -> value("port");
      case "r" -> value("user");
      case "u" -> System.getProperty("user.name");
      default -> "%" + letter;
    };
  }

  static String withVariables(String text, Map<String, String> environment) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            found -> {
              String name = found.group(found.group(1) == null ? 2 : 1);
              return Matcher.quoteReplacement(environment.getOrDefault(name, ""));
            });
  }
}
