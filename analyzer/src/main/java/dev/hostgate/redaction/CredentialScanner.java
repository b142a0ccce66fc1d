package dev.hostgate.redaction;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DecodedText;
import dev.hostgate.redaction.KnownCredentialFiles.Place;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.value.Wildcards;
import dev.hostgate.workspace.Workspace;
import dev.hostgate.workspace.Workspace.Kind;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Finds the credential files that exist, and decides what the sandbox shows of each. */
final class CredentialScanner {
  private static final int MAX_SSH_FILES = 200;
  private static final CharMatcher WILDCARD = CharMatcher.anyOf("*?[");

  /** The folders at home in which many tools have a place. */
  private static final Set<String> CROWDED = Set.of("/.config", "/.local", "/.local/share");

  private final Workspace disk;
  private final Map<String, String> environment;
  private final String home;
  private final ReadRules rules;
  private final FileMasks masks;

  /** The masks that the settings alone give. */
  private final FileMasks ruled;

  /** The hidden places that allowRead names, which come back whole. */
  private final List<String> givenBack = new ArrayList<>();

  private final Set<String> allowed = new HashSet<>();
  private final Set<String> sshFiles = new HashSet<>();
  private final Map<String, Optional<Set<String>>> listings = new HashMap<>();

  /** {@code environment} is the command's; the caller's own says where files have been moved. */
  CredentialScanner(Workspace disk, Map<String, String> environment, String home, ReadRules rules) {
    this.disk = disk;
    this.environment = environment;
    this.home = home;
    this.rules = rules;
    this.masks = new FileMasks(disk);
    this.ruled = new FileMasks(disk);
  }

  FileMasks masks() {
    Map<String, String> planted = plantedLinks();
    List<String> believed = new ArrayList<>(rules.allowed());
    believed.removeAll(planted.keySet());
    applyRules(believed);
    for (Place place : KnownCredentialFiles.ALL) {
      if (place.variable() == null) {
        if (mayBeInHome(place.rest())) {
          cover(home + place.rest(), place);
        } else {
          leaveUnmasked(home + place.rest(), place.recipe());
        }
        continue;
      }
      for (String value : disk.valuesOf(place.variable())) {
        coverNamed(value, place);
      }
    }
    coverKerberosTickets();
    for (String path : believed) {
      show(path, ReadRules.ALLOW);
    }
    for (Map.Entry<String, String> entry : planted.entrySet()) {
      if (masks.covers(masks.follow(entry.getKey()))) {
        masks.warn(UntrustedLinks.warning(ReadRules.ALLOW, entry.getKey(), entry.getValue()));
      }
    }
    return masks;
  }

  /** These lie in /tmp unless a variable moves them, and its value may start with their type. */
  private void coverKerberosTickets() {
    List<String> caches = new ArrayList<>(disk.valuesOf("KRB5CCNAME"));
    caches.add("/tmp/krb5cc_" + PrivateFolder.userId());
    for (String cache : caches) {
      String path = Strings.CS.removeStart(Strings.CS.removeStart(cache, "FILE:"), "DIR:");
      if (path.startsWith("/") && disk.kind(path) != Kind.MISSING) {
        cover(path, new Place("Kerberos", "KRB5CCNAME", false, "", null));
      }
    }
  }

  private void coverNamed(String value, Place place) {
    if (!value.isEmpty()) {
      for (String path : place.list() ? Splitter.on(':').split(value) : List.of(value)) {
        cover(absolute(path, disk.cwd()) + place.rest(), place);
      }
    }
  }

  /**
   * Returns the allowed paths that lead through a link which a command could have made, each with
   * that link. Believed, one would show whatever the command pointed it at.
   */
  private Map<String, String> plantedLinks() {
    Map<String, String> planted = new LinkedHashMap<>();
    for (String path : rules.allowed()) {
      List<String> links = masks.walk(path).links();
      for (String link : links) {
        if (rules.writable().test(link)) {
          planted.putIfAbsent(path, link);
        }
      }
    }
    return planted;
  }

  private void applyRules(List<String> believed) {
    for (String path : believed) {
      String real = disk.realPath(path);
      if (real != null) {
        allowed.add(real);
        ruled.put(new FileMask(real, FileMask.Kind.SHOWN, ReadRules.ALLOW, null));
      }
    }
    for (String path : rules.denied()) {
      String found = disk.realPath(path);
      String real = found == null ? shutAbove(path) : found;
      if (real != null && !allowed.contains(real)) {
        ruled.put(new FileMask(real, FileMask.Kind.HIDDEN, ReadRules.DENY, null));
      }
    }
    ruled.all().forEach(masks::put);
  }

  private @Nullable String shutAbove(String path) {
    try {
      Path shut = PrivateFolder.shutAbove(Path.of(masks.follow(path)));
      return shut == null ? null : shut.toString();
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** A few listings answer for most places, which spares several system calls each. */
  private boolean mayBeInHome(String rest) {
    int start = 0;
    do {
      int end = rest.indexOf('/', start + 1);
      end = end < 0 ? rest.length() : end;
      Optional<Set<String>> names = listings.computeIfAbsent(rest.substring(0, start), this::names);
      if (names.isPresent() && !names.get().contains(rest.substring(start + 1, end))) {
        return false;
      }
      start = end;
    } while (start < rest.length() && CROWDED.contains(rest.substring(0, start)));
    return true;
  }

  /** Gives nothing for a folder at home that cannot be listed, since it may still be entered. */
  private Optional<Set<String>> names(String rest) {
    String folder = home + rest + "/";
    List<String> names = disk.list(folder);
    return names.isEmpty() && !Arrays.equals(new File(folder).list(), new String[0])
        ? Optional.empty()
        : Optional.of(new HashSet<>(names));
  }

  private void cover(String path, Place place) {
    Kind kind = disk.kind(path);
    String real = kind == Kind.FILE || kind == Kind.DIRECTORY ? disk.realPath(path) : null;
    if (real == null) {
      String shut = shutAbove(path);
      if (shut != null) {
        hide(shut, place.tool());
      } else if (kind == Kind.MISSING) {
        leaveUnmasked(path, place.recipe());
      }
      return;
    }
    if (isGivenBack(real)) {
      givenBack.add(real);
      return;
    }
    RedactionRule recipe = place.recipe();
    if (kind == Kind.DIRECTORY) {
      // A variable that names a place of work, as GNUPGHOME=$PWD does, must not hide all of it.
      boolean wide = FileMasks.isWithin(disk.cwd(), real) || FileMasks.isWithin(home, real);
      if (recipe == null && (place.variable() == null || !wide)) {
        hide(real, place.tool());
        if (place.rest().equals("/.ssh")) {
          coverSshFolder(path);
        }
      }
    } else if (recipe == null) {
      hide(real, place.tool());
    } else if (recipe.isSsh()) {
      coverSshConfig(path, recipe);
    } else {
      replace(path, real, recipe, place.tool());
    }
  }

  /** allowRead must name a credential's own place: a wide entry is not meant for what is in it. */
  private boolean isGivenBack(String real) {
    for (String place : givenBack) {
      if (FileMasks.isWithin(real, place)) {
        return true;
      }
    }
    return allowed.contains(real);
  }

  private void hide(String real, String tool) {
    if (!masks.covers(real)) {
      masks.put(new FileMask(real, FileMask.Kind.HIDDEN, tool, null));
    }
  }

  private void replace(String path, String real, RedactionRule recipe, String tool) {
    String text = read(real);
    if (text == null || ruled.covers(real)) {
      hide(real, tool);
      return;
    }
    String standIn = recipe.standIn(text, environment);
    // The two differ for a link that leads out of a hidden folder.
    for (String place : List.of(masks.follow(path), real)) {
      if (!ruled.covers(place) && (masks.covers(place) || !standIn.equals(text))) {
        masks.put(new FileMask(place, FileMask.Kind.STAND_IN, tool, standIn));
      }
    }
    if (!masks.covers(real)) {
      leaveUnmasked(real, recipe);
    }
  }

  /** A command may write its own settings, and must then be able to read them. */
  private void leaveUnmasked(String path, @Nullable RedactionRule recipe) {
    if ((recipe == null || !recipe.isForSettings())
        && !rules.allowed().contains(path)
        && !isGivenBack(path)
        && !masks.covers(path)) {
      masks.leaveUnmasked(path);
    }
  }

  private void coverSshFolder(String folder) {
    for (String name : disk.list(folder)) {
      String path = folder + "/" + name;
      if (name.equals("known_hosts") || name.equals("known_hosts2")) {
        showKnownHosts(path);
      } else if (name.startsWith("id_")
          && !name.endsWith(".pub")
          && disk.linkTarget(path) != null) {
        String real = disk.realPath(path);
        if (real != null && !isGivenBack(real) && disk.kind(real) == Kind.FILE) {
          hide(real, "ssh");
        }
      }
    }
  }

  /** A file outside the hidden folder stays as it is, but may include one that is inside. */
  private void coverSshConfig(String path, RedactionRule recipe) {
    String place = masks.follow(path);
    String text = sshFiles.size() < MAX_SSH_FILES && sshFiles.add(place) ? read(path) : null;
    if (text == null || ruled.covers(place)) {
      return;
    }
    if (masks.covers(place) && !allowed.contains(disk.realPath(path))) {
      masks.put(
          new FileMask(place, FileMask.Kind.STAND_IN, "ssh", recipe.standIn(text, environment)));
    }
    for (String pattern : SshConfigRedactor.arguments(text, "include")) {
      for (String included : glob(absolute(pattern, home + "/.ssh"))) {
        coverSshConfig(included, recipe);
      }
    }
    for (String file : SshConfigRedactor.arguments(text, "userknownhostsfile")) {
      if (file.contains("known_hosts")) {
        showKnownHosts(absolute(file, home));
      }
    }
  }

  private void showKnownHosts(String path) {
    if (!ruled.covers(masks.follow(path)) && disk.kind(path) == Kind.FILE) {
      show(path, "ssh's known hosts");
    }
  }

  private void show(String path, String why) {
    String place = masks.follow(path);
    if (masks.covers(place) && disk.kind(path) != Kind.MISSING) {
      masks.put(new FileMask(place, FileMask.Kind.SHOWN, why, null));
    }
  }

  private List<String> glob(String pattern) {
    List<String> paths = List.of("");
    for (String part : Splitter.on('/').omitEmptyStrings().split(pattern)) {
      List<String> longer = new ArrayList<>();
      // A bracket is taken for any character: ssh itself still matches exactly.
      String simple = part.replaceAll("\\[[^]]+]", "?");
      for (String folder : paths) {
        for (String name : WILDCARD.matchesAnyOf(part) ? disk.list(folder + "/") : List.of(part)) {
          if (longer.size() < MAX_SSH_FILES
              && (name.equals(part) || Wildcards.matches(simple, name))) {
            longer.add(folder + "/" + name);
          }
        }
      }
      paths = longer;
    }
    return paths;
  }

  private String absolute(String path, String base) {
    if (path.startsWith("~/") || path.startsWith("%d/")) {
      return home + path.substring(path.indexOf('/'));
    }
    return path.startsWith("/") ? path : base + "/" + path;
  }

  private @Nullable String read(String path) {
    try {
      DecodedText decoded = new DecodedText(disk.read(path));
      return decoded.isGarbled() ? null : decoded.text();
    } catch (IOException unreadable) {
      return null;
    }
  }
}
