package dev.hostgate.tool.php;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder's {@code composer.json} and lock file, with the user's {@code config.json}. */
record ComposerProject(ToolCall call, FileRef folder) {
  private static final Pattern FORGE =
      Pattern.compile(
          "(?:https?://|git://|git@)(?:www\\.)?(github\\.com|bitbucket\\.org|gitlab\\.com)[:/].*");

  static FileRef home(ToolCall call) {
    FileRef xdg = call.configHome().resolve("composer");
    FileRef old = call.home().resolve(".composer");
    return call.fileFromEnv("COMPOSER_HOME", old.exists() && !xdg.exists() ? old : xdg);
  }

  private PartialString manifestName() {
    return Objects.requireNonNullElse(call.firstEnv("COMPOSER"), PartialString.of("composer.json"));
  }

  private DocumentNode manifest() {
    return folder.resolve(manifestName()).readConfig(DocumentFormat.JSON);
  }

  private FileRef lock() {
    return folder.resolve(
        manifestName().derive(manifestName().chars().replaceFirst("\\.json$", "") + ".lock"));
  }

  boolean isLocked() {
    return lock().exists();
  }

  DocumentNode script(String name) {
    return manifest().get("scripts", name);
  }

  /** After {@code composer config}, a changed list of repositories is not known. */
  void configure(List<PartialString> words) {
    PartialString key = ArgumentLists.first(words);
    if (words.size() > 1 && (key.startsWith("repo") || !key.isKnown())) {
      FileRef file =
          folder.resolve(
              folder.path().equals(home(call).path())
                  ? PartialString.of("config.json")
                  : manifestName());
      file.write(PartialString.unknown("what composer config writes"));
    }
  }

  void queryRepositories() {
    if (SettingTexts.is(call.env("COMPOSER_DISABLE_NETWORK"), "1")) {
      return;
    }
    boolean packagist = true;
    for (DocumentNode file :
        List.of(home(call).resolve("config.json").readConfig(DocumentFormat.JSON), manifest())) {
      DocumentNode repositories = file.get("repositories");
      packagist &= !namesPackagist(repositories);
      for (DocumentNode repository :
          Iterables.concat(repositories.items(), repositories.entries().values())) {
        call.step();
        packagist &= !namesPackagist(repository);
        query(repository);
      }
    }
    if (packagist) {
      fetch(PartialString.of(Registry.PACKAGIST.index()).from("the default repository"));
    }
  }

  /** An entry of that name replaces the default repository, or turns it off. */
  private static boolean namesPackagist(DocumentNode map) {
    return map.get("packagist.org").isPresent() || map.get("packagist").isPresent();
  }

  void queryOption(PartialString repository) {
    fetch(
        Url.isNetworkUrl(repository)
            ? repository
            : PartialString.unknown("the value of --repository"));
  }

  private void query(DocumentNode repository) {
    PartialString url = SettingTexts.value(repository.get("url"), "the repository");
    String type = repository.get("type").textOr("");
    DocumentNode inline = repository.get("package");
    for (DocumentNode version :
        inline.type() == DocumentNode.Type.MAP ? List.of(inline) : inline.items()) {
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
    if (SettingTexts.is(call.env("COMPOSER_DISABLE_NETWORK"), "1")) {
      return;
    }
    DocumentNode preferred = manifest().get("config", "preferred-install");
    boolean source = fromSource || preferred.textOr("").equals("source");
    DocumentNode lock = lock().readConfig(DocumentFormat.JSON);
    for (String key : development ? List.of("packages", "packages-dev") : List.of("packages")) {
      for (DocumentNode locked : lock.get(key).items()) {
        download(locked, source);
        if (!preferred.entries().isEmpty()) {
          download(locked, true);
        }
      }
    }
  }

  private void download(DocumentNode locked, boolean fromSource) {
    call.step();
    PartialString dist = SettingTexts.value(locked.get("dist", "url"), "the archive");
    PartialString source = SettingTexts.value(locked.get("source", "url"), "the source");
    if (source != null && (fromSource || dist == null)) {
      checkOut(locked.get("source", "type").textOr("git"), source);
    } else if (dist != null) {
      fetch(dist);
      for (DocumentNode mirror : locked.get("dist", "mirrors").items()) {
        fetch(PartialString.of(mirror.get("url").textOr("")).from(mirror.origin()));
      }
    }
  }

  private void checkOut(String type, PartialString url) {
    if (Set.of("git", "vcs", "github", "gitlab", "bitbucket").contains(type)) {
      PackageDownloads.fetchWithGit(call, url, SettingTexts.originOf(url, "a repository"));
    } else {
      fetch(url);
    }
  }

  private void fetch(PartialString url) {
    if (!url.isKnown() || url.contains("://")) {
      ProxySelection.CURL.fetch(call, url);
    }
  }
}
