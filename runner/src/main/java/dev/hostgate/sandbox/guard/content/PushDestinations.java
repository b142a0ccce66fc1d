package dev.hostgate.sandbox.guard.content;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.hostgate.document.GitConfigEntry;
import dev.hostgate.document.GitConfigText;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from a git configuration file where a person's usual {@code git push} may go. */
public final class PushDestinations {
  private static final Pattern ADDRESS = Pattern.compile("remote\\.(.*)\\.(?:url|pushurl)");
  private static final Pattern CHOICE =
      Pattern.compile("branch\\..*\\.(?:remote|pushremote)|remote\\.pushdefault");

  private final Multimap<String, String> addressesByRemote = LinkedHashMultimap.create();

  /** The values of the keys that choose a remote. git takes an unknown name for an address. */
  private final Set<String> chosen = new LinkedHashSet<>();

  public PushDestinations(byte[] config) {
    for (GitConfigEntry entry : GitConfigText.of(config).entries()) {
      Matcher address = ADDRESS.matcher(entry.decodedKey());
      if (address.matches()) {
        addressesByRemote.put(address.group(1), entry.decodedValue());
      } else if (CHOICE.matcher(entry.decodedKey()).matches()) {
        chosen.add(entry.decodedValue());
      }
    }
    chosen.remove(".");
  }

  /** Tells whether a key has a say in the destinations. */
  static boolean dependOn(String key) {
    return ADDRESS.matcher(key).matches() || CHOICE.matcher(key).matches();
  }

  public Set<String> remotes() {
    return addressesByRemote.keySet();
  }

  /**
   * Returns the addresses of the remotes that git picks by itself, and of those in {@code named},
   * which a person may give on the command line.
   */
  public Set<String> addresses(Collection<String> named) {
    Set<String> addresses = new LinkedHashSet<>(addressesByRemote.get("origin"));
    for (String name : remotes().size() == 1 ? remotes() : named) {
      addresses.addAll(addressesByRemote.get(name));
    }
    for (String name : chosen) {
      addresses.addAll(remotes().contains(name) ? addressesByRemote.get(name) : List.of(name));
    }
    return addresses;
  }
}
