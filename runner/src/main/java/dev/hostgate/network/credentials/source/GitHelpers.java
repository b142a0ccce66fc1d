package dev.hostgate.network.credentials.source;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.network.credentials.UserPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The credential helpers in the user's and the system's git configuration. They are only read. */
final class GitHelpers implements CredentialSource {
  private static final String NAME = "git's credential helper";
  private static final Splitter SHELL_WORDS =
      Splitter.on(CharMatcher.anyOf(" \t\n\"'`;|&<>(){}=!")).omitEmptyStrings();

  private record Setting(Path file, String key, String value) {}

  private final UserFiles user;
  private final HelperPrograms programs;
  private @Nullable List<Setting> settings;

  GitHelpers(UserFiles user, HelperPrograms programs) {
    this.user = user;
    this.programs = programs;
  }

  private List<Setting> settings() {
    if (settings == null) {
      settings = new ArrayList<>();
      UserPrograms.Result listing =
          programs.run("git config", "", "git", "config", "--list", "--show-origin", "--null");
      if (listing != null && !listing.succeeded()) {
        user.fault(
            "git's credential helpers are not used, since git cannot read its configuration");
      } else if (listing != null) {
        List<String> fields = Splitter.on('\0').splitToList(listing.out());
        for (int i = 0; i + 1 < fields.size(); i += 2) {
          String entry = fields.get(i + 1);
          settings.add(
              new Setting(
                  Path.of("/").resolve(StringUtils.substringAfter(fields.get(i), ':')),
                  StringUtils.substringBefore(entry, '\n'),
                  StringUtils.substringAfter(entry, '\n')));
        }
      }
    }
    return settings;
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    if (settings().stream().noneMatch(GitHelpers::isHelper) || !isUsersOwn()) {
      return List.of();
    }
    List<FoundCredential> found = ask("https", target);
    return found.isEmpty() && HostNames.leadsToLoopback(target.host())
        ? ask("http", target)
        : found;
  }

  private static boolean isHelper(Setting setting) {
    return setting.key().matches("credential\\.(.*\\.)?helper");
  }

  private boolean isUsersOwn() {
    for (Setting setting : settings()) {
      Path writable = writablePartOf(setting);
      if (writable != null) {
        user.fault(
            "git's credential helpers are not used, since they depend on %s, which a project or a sandboxed command can write"
                .formatted(user.name(writable)));
        return false;
      }
    }
    return true;
  }

  /**
   * Returns a part of the configuration that a command could write. An included file could gain a
   * helper between the check and its use.
   */
  private @Nullable Path writablePartOf(Setting setting) {
    if (isWritable(setting.file())) {
      return setting.file();
    }
    if (setting.key().matches("include\\.path|includeif\\.hasconfig:.*")) {
      Path included =
          setting.value().startsWith("~/")
              ? user.path(setting.value())
              : setting.file().resolveSibling(setting.value());
      return user.writable().has(included) ? included : null;
    }
    return isHelper(setting)
        ? pathsIn(setting.value()).filter(user.writable()::hasProgram).findFirst().orElse(null)
        : null;
  }

  /** The sandbox guards the two usual files, even where they are links into a dotfiles project. */
  private boolean isWritable(Path file) {
    boolean usual =
        file.equals(user.home().resolve(".gitconfig"))
            || file.equals(user.home().resolve(".config/git/config"));
    return usual ? user.writable().canBeChanged(file) : user.writable().has(file);
  }

  /** Returns the files and programs that a helper's command line names. */
  private Stream<Path> pathsIn(String helper) {
    String line = helper.replace("${HOME}/", "~/").replace("$HOME/", "~/");
    return SHELL_WORDS
        .splitToStream(line)
        .flatMap(
            word ->
                word.startsWith("/") || word.startsWith("~/")
                    ? Stream.of(user.path(word))
                    : Stream.of(word, "git-credential-" + word)
                        .flatMap(name -> programs.candidates(name).limit(1)));
  }

  private List<FoundCredential> ask(String protocol, Endpoint target) {
    boolean usualPort = Objects.equals(target.port(), Ports.ofScheme(protocol));
    Endpoint host = usualPort ? new Endpoint(target.host(), null) : target;
    UserPrograms.Result answer =
        programs.run(
            NAME,
            "protocol=%s\nhost=%s\n\n".formatted(protocol, host),
            "git",
            "-c",
            "credential.interactive=false",
            "credential",
            "fill");
    if (answer == null) {
      return List.of();
    }
    if (!answer.succeeded()) {
      // git's own line says only that no helper had an answer, and that it may not prompt.
      if (answer.err().lines().count() > 1) {
        user.fault(
            "%s failed or wanted to prompt for %s. To see why, fetch from that host outside the sandbox"
                .formatted(NAME, host));
      }
      return List.of();
    }
    Map<String, String> fields = new HashMap<>();
    for (String line : answer.out().lines().toList()) {
      fields.put(StringUtils.substringBefore(line, '='), StringUtils.substringAfter(line, '='));
    }
    String login = fields.getOrDefault("username", "");
    String password = fields.getOrDefault("password", "");
    return (login + password).isEmpty()
        ? List.of()
        : List.of(FoundCredential.login(NAME, login, password));
  }

  @Override
  public List<Path> authorities() {
    return user.files(
        settings().stream()
            .filter(one -> one.key().matches("http\\.(.*\\.)?sslcainfo") && !isWritable(one.file()))
            .map(Setting::value)
            .toList());
  }
}
