package dev.hostgate.redaction;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DecodedText;
import dev.hostgate.redaction.KnownCredentialFiles.CredentialLocation;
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

  /** The folders in the home folder that many tools share. */
  private static final Set<String> SHARED_FOLDERS = Set.of("/.config", "/.local", "/.local/share");

  private final Workspace disk;
  private final Map<String, String> environment;
  private final String home;
  private final ReadRules rules;
  private final FileMasks masks;

  /** The masks that the settings alone give. */
  private final FileMasks settingsMasks;

  /** The credential locations that allowRead names. They are shown in full. */
  private final List<String> allowedLocations = new ArrayList<>();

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
    this.settingsMasks = new FileMasks(disk);
  }

  FileMasks masks() {
    Map<String, String> untrusted = untrustedLinks();
    List<String> trusted = new ArrayList<>(rules.allowed());
    trusted.removeAll(untrusted.keySet());
    applyRules(trusted);
    for (CredentialLocation location : KnownCredentialFiles.ALL) {
      if (location.variable() == null) {
        if (mayBeInHome(location.suffix())) {
          mask(home + location.suffix(), location);
        } else {
          leaveUnmasked(home + location.suffix(), location.redaction());
        }
        continue;
      }
      for (String value : disk.valuesOf(location.variable())) {
        maskFromVariable(value, location);
      }
    }
    maskKerberosTickets();
    for (String path : trusted) {
      show(path, ReadRules.ALLOW);
    }
    for (Map.Entry<String, String> entry : untrusted.entrySet()) {
      if (masks.covers(masks.follow(entry.getKey()))) {
        masks.warn(UntrustedLinks.warning(ReadRules.ALLOW, entry.getKey(), entry.getValue()));
      }
    }
    return masks;
  }

  /** These lie in /tmp unless a variable moves them, and its value may start with their type. */
  private void maskKerberosTickets() {
    List<String> caches = new ArrayList<>(disk.valuesOf("KRB5CCNAME"));
    caches.add("/tmp/krb5cc_" + PrivateFolder.userId());
    for (String cache : caches) {
      String path = Strings.CS.removeStart(Strings.CS.removeStart(cache, "FILE:"), "DIR:");
      if (path.startsWith("/") && disk.kind(path) != Kind.MISSING) {
        mask(path, new CredentialLocation("Kerberos", "KRB5CCNAME", false, "", null));
      }
    }
  }

  private void maskFromVariable(String value, CredentialLocation location) {
    if (!value.isEmpty()) {
      for (String path : location.list() ? Splitter.on(':').split(value) : List.of(value)) {
        mask(absolute(path, disk.cwd()) + location.suffix(), location);
      }
    }
  }

  /**
   * Returns the allowed paths that lead through a link which a command could have made, each with
   * that link. If such a path counted, it would show whatever the command pointed the link at.
   */
  private Map<String, String> untrustedLinks() {
    Map<String, String> untrusted = new LinkedHashMap<>();
    for (String path : rules.allowed()) {
      List<String> links = masks.walk(path).links();
      for (String link : links) {
        if (rules.writable().test(link)) {
          untrusted.putIfAbsent(path, link);
        }
      }
    }
    return untrusted;
  }

  private void applyRules(List<String> trusted) {
    for (String path : trusted) {
      String real = disk.realPath(path);
      if (real != null) {
        allowed.add(real);
        settingsMasks.put(new FileMask(real, FileMask.Kind.SHOWN, ReadRules.ALLOW, null));
      }
    }
    for (String path : rules.denied()) {
      String found = disk.realPath(path);
      String real = found == null ? unsearchableAncestor(path) : found;
      if (real != null && !allowed.contains(real)) {
        settingsMasks.put(new FileMask(real, FileMask.Kind.HIDDEN, ReadRules.DENY, null));
      }
    }
    settingsMasks.all().forEach(masks::put);
  }

  private @Nullable String unsearchableAncestor(String path) {
    try {
      Path barrier = PrivateFolder.unsearchableAncestor(Path.of(masks.follow(path)));
      return barrier == null ? null : barrier.toString();
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /**
   * Rules out most locations with a few folder listings, which saves several system calls for each.
   */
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
    } while (start < rest.length() && SHARED_FOLDERS.contains(rest.substring(0, start)));
    return true;
  }

  /** Returns nothing for a folder that cannot be listed, since it may still be entered. */
  private Optional<Set<String>> names(String rest) {
    String folder = home + rest + "/";
    List<String> names = disk.list(folder);
    return names.isEmpty() && !Arrays.equals(new File(folder).list(), new String[0])
        ? Optional.empty()
        : Optional.of(new HashSet<>(names));
  }

  private void mask(String path, CredentialLocation location) {
    Kind kind = disk.kind(path);
    String real = kind == Kind.FILE || kind == Kind.DIRECTORY ? disk.realPath(path) : null;
    if (real == null) {
      String barrier = unsearchableAncestor(path);
      if (barrier != null) {
        hide(barrier, location.tool());
      } else if (kind == Kind.MISSING) {
        leaveUnmasked(path, location.redaction());
      }
      return;
    }
    if (isAllowedExplicitly(real)) {
      allowedLocations.add(real);
      return;
    }
    RedactionRule redaction = location.redaction();
    if (kind == Kind.DIRECTORY) {
      // A variable that names the working folder, as GNUPGHOME=$PWD does, must not hide all of it.
      boolean wide = FileMasks.isWithin(disk.cwd(), real) || FileMasks.isWithin(home, real);
      if (redaction == null && (location.variable() == null || !wide)) {
        hide(real, location.tool());
        if (location.suffix().equals("/.ssh")) {
          maskSshFolder(path);
        }
      }
    } else if (redaction == null) {
      hide(real, location.tool());
    } else if (redaction.isSsh()) {
      maskSshConfig(path, redaction);
    } else {
      replace(path, real, redaction, location.tool());
    }
  }

  /**
   * allowRead must name the credential's own location. An entry for a folder above it does not
   * count.
   */
  private boolean isAllowedExplicitly(String real) {
    for (String location : allowedLocations) {
      if (FileMasks.isWithin(real, location)) {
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

  private void replace(String path, String real, RedactionRule redaction, String tool) {
    String text = read(real);
    if (text == null || settingsMasks.covers(real)) {
      hide(real, tool);
      return;
    }
    String redacted = redaction.redact(text, environment);
    // The two differ for a link that leads out of a hidden folder.
    for (String location : List.of(masks.follow(path), real)) {
      if (!settingsMasks.covers(location) && (masks.covers(location) || !redacted.equals(text))) {
        masks.put(new FileMask(location, FileMask.Kind.REDACTED, tool, redacted));
      }
    }
    if (!masks.covers(real)) {
      leaveUnmasked(real, redaction);
    }
  }

  /** A command may write its own settings, and must then be able to read them. */
  private void leaveUnmasked(String path, @Nullable RedactionRule redaction) {
    if ((redaction == null || !redaction.isForSettings())
        && !rules.allowed().contains(path)
        && !isAllowedExplicitly(path)
        && !masks.covers(path)) {
      masks.leaveUnmasked(path);
    }
  }

  private void maskSshFolder(String folder) {
    for (String name : disk.list(folder)) {
      String path = folder + "/" + name;
      if (name.equals("known_hosts") || name.equals("known_hosts2")) {
        showKnownHosts(path);
      } else if (name.startsWith("id_")
          && !name.endsWith(".pub")
          && disk.linkTarget(path) != null) {
        String real = disk.realPath(path);
        if (real != null && !isAllowedExplicitly(real) && disk.kind(real) == Kind.FILE) {
          hide(real, "ssh");
        }
      }
    }
  }

  /** A file outside the hidden folder stays as it is, but may include one that is inside. */
  private void maskSshConfig(String path, RedactionRule redaction) {
    String location = masks.follow(path);
    String text = sshFiles.size() < MAX_SSH_FILES && sshFiles.add(location) ? read(path) : null;
    if (text == null || settingsMasks.covers(location)) {
      return;
    }
    if (masks.covers(location) && !allowed.contains(disk.realPath(path))) {
      masks.put(
          new FileMask(
              location, FileMask.Kind.REDACTED, "ssh", redaction.redact(text, environment)));
    }
    for (String pattern : SshConfigRedactor.arguments(text, "include")) {
      for (String included : glob(absolute(pattern, home + "/.ssh"))) {
        maskSshConfig(included, redaction);
      }
    }
    for (String file : SshConfigRedactor.arguments(text, "userknownhostsfile")) {
      if (file.contains("known_hosts")) {
        showKnownHosts(absolute(file, home));
      }
    }
  }

  private void showKnownHosts(String path) {
    if (!settingsMasks.covers(masks.follow(path)) && disk.kind(path) == Kind.FILE) {
      show(path, "ssh's known hosts");
    }
  }

  private void show(String path, String reason) {
    String location = masks.follow(path);
    if (masks.covers(location) && disk.kind(path) != Kind.MISSING) {
      masks.put(new FileMask(location, FileMask.Kind.SHOWN, reason, null));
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
