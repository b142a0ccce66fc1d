package dev.hostgate.network.credentials.source;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The entries of .netrc that name a host. JGit's reader is not used, since it knows no quotes and
 * carries the password of an incomplete entry over to the next host.
 */
final class Netrc implements CredentialSource {
  /** A macro's body runs to the next empty line. */
  private static final Pattern IGNORED =
      Pattern.compile("(?m)^[ \\t]*+#.*+|(?<!\\S)macdef\\s.*+(\\R.++)*+");

  private static final Pattern WORD = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\S++");

  private final UserFiles user;

  Netrc(UserFiles user) {
    this.user = user;
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    Path file = user.pathIn("NETRC", user.home().resolve(".netrc"));
    for (Map<String, String> entry : entries(user.text(file))) {
      String password = entry.getOrDefault("password", "");
      if (target.host().equals(HostNames.normalise(entry.getOrDefault("machine", "")))
          && !password.isEmpty()) {
        return List.of(
            FoundCredential.login(user.name(file), entry.getOrDefault("login", ""), password));
      }
    }
    return List.of();
  }

  private static List<Map<String, String>> entries(String text) {
    Iterator<String> words =
        WORD.matcher(IGNORED.matcher(text.replace("\r\n", "\n")).replaceAll(""))
            .results()
            .map(
                word ->
                    word.group(1) == null
                        ? word.group()
                        : word.group(1).replaceAll("\\\\(.)", "$1"))
            .iterator();
    List<Map<String, String>> entries = new ArrayList<>();
    Map<String, String> entry = new HashMap<>();
    while (words.hasNext()) {
      String key = Ascii.toLowerCase(words.next());
      if (key.equals("machine") || key.equals("default")) {
        entry = new HashMap<>();
        entries.add(entry);
      }
      if (key.matches("machine|login|password|account") && words.hasNext()) {
        entry.putIfAbsent(key, words.next());
      }
    }
    return entries;
  }
}
