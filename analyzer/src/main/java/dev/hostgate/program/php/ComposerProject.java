package dev.hostgate.program.php;

import com.google.common.collect.Iterables;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Downloads;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.registry.Registry;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder's {@code composer.json} and lock file, with the user's {@code config.json}. */
record ComposerProject(Call call, FileRef folder) {
  private static final Pattern FORGE =
      Pattern.compile(
          "(?:https?://|git://|git@)(?:www\\.)?(github\\.com|bitbucket\\.org|gitlab\\.com)[:/].*");

  static FileRef home(Call call) {
    FileRef xdg = call.configHome().resolve("composer");
    FileRef old = call.home().resolve(".composer");
    return call.fileFromEnv("COMPOSER_HOME", old.exists() && !xdg.exists() ? old : xdg);
  }

  private Text manifestName() {
    return Objects.requireNonNullElse(call.firstEnv("COMPOSER"), Text.of("composer.json"));
  }

  private Data manifest() {
    return folder.resolve(manifestName()).readConfig(Format.JSON);
  }

  private FileRef lock() {
    return folder.resolve(
        manifestName().derive(manifestName().chars().replaceFirst("\\.json$", "") + ".lock"));
  }

  boolean isLocked() {
    return lock().exists();
  }

  Data script(String name) {
    return manifest().get("scripts", name);
  }

  /** After {@code composer config}, a changed list of repositories is not known. */
  void configure(List<Text> words) {
    Text key = Arguments.first(words);
    if (words.size() > 1 && (key.startsWith("repo") || !key.isKnown())) {
      FileRef file =
          folder.resolve(
              folder.path().equals(home(call).path()) ? Text.of("config.json") : manifestName());
      file.write(Text.unknown("what composer config writes"));
    }
  }

  void queryRepositories() {
    if (Settings.is(call.env("COMPOSER_DISABLE_NETWORK"), "1")) {
      return;
    }
    boolean packagist = true;
    for (Data file :
        List.of(home(call).resolve("config.json").readConfig(Format.JSON), manifest())) {
      Data repositories = file.get("repositories");
      packagist &= !namesPackagist(repositories);
      for (Data repository :
          Iterables.concat(repositories.items(), repositories.entries().values())) {
        call.step();
        packagist &= !namesPackagist(repository);
        query(repository);
      }
    }
    if (packagist) {
      fetch(Text.of(Registry.PACKAGIST.index()).from("the default repository"));
    }
  }

  /** An entry of that name replaces the default repository, or turns it off. */
  private static boolean namesPackagist(Data map) {
    return map.get("packagist.org").isPresent() || map.get("packagist").isPresent();
  }

  void queryOption(Text repository) {
    fetch(Url.isNetworkUrl(repository) ? repository : Text.unknown("the value of --repository"));
  }

  private void query(Data repository) {
    Text url = Settings.value(repository.get("url"), "the repository");
    String type = repository.get("type").textOr("");
    Data inline = repository.get("package");
    for (Data version : inline.type() == Data.Type.MAP ? List.of(inline) : inline.items()) {
      download(version, false);
    }
    if (url == null || type.equals("path") || type.equals("artifact")) {
      return;
    }
    Matcher forge = FORGE.matcher(url.chars());
    if (type.equals("composer")) {
      fetch(url);
    } else if (forge.matches() && !type.equals("git") && !repository.get("no-api").isTrue()) {
      fetch(
          url.derive(
              "https://" + (forge.group(1).equals("gitlab.com") ? "" : "api.") + forge.group(1)));
      checkOut("git", url);
    } else {
      checkOut(type, url);
    }
  }

  void downloadLocked(boolean development, boolean fromSource) {
    if (Settings.is(call.env("COMPOSER_DISABLE_NETWORK"), "1")) {
      return;
    }
    Data preferred = manifest().get("config", "preferred-install");
    boolean source = fromSource || preferred.textOr("").equals("source");
    Data lock = lock().readConfig(Format.JSON);
    for (String key : development ? List.of("packages", "packages-dev") : List.of("packages")) {
      for (Data locked : lock.get(key).items()) {
        download(locked, source);
        if (!preferred.entries().isEmpty()) {
          download(locked, true);
        }
      }
    }
  }

  private void download(Data locked, boolean fromSource) {
    call.step();
    Text dist = Settings.value(locked.get("dist", "url"), "the archive");
    Text source = Settings.value(locked.get("source", "url"), "the source");
    if (source != null && (fromSource || dist == null)) {
      checkOut(locked.get("source", "type").textOr("git"), source);
    } else if (dist != null) {
      fetch(dist);
      for (Data mirror : locked.get("dist", "mirrors").items()) {
        fetch(Text.of(mirror.get("url").textOr("")).from(mirror.origin()));
      }
    }
  }

  private void checkOut(String type, Text url) {
    if (Set.of("git", "vcs", "github", "gitlab", "bitbucket").contains(type)) {
      Downloads.fetchWithGit(call, url, Settings.originOf(url, "a repository"));
    } else {
      fetch(url);
    }
  }

  private void fetch(Text url) {
    if (!url.isKnown() || url.contains("://")) {
      Proxies.CURL.fetch(call, url);
    }
  }
}
