package dev.hostgate.tool.javascript;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Dependencies that come from git, and the forges for which npm has shorthands. */
final class GitDependency {
  private static final Map<String, String> FORGES =
      Map.of(
          "github", "github.com",
          "gitlab", "gitlab.com",
          "bitbucket", "bitbucket.org",
          "gist", "gist.github.com",
          "sourcehut", "git.sr.ht");
  private static final Set<String> GIT_SCHEMES = Set.of("git", "ssh");
  private static final PartialString GITHUB_ARCHIVES =
      PartialString.of("https://codeload.github.com");

  private final ToolCall call;
  private final NodePackageClient client;
  private final NpmDownloads downloads;

  GitDependency(ToolCall call, NodePackageClient client, NpmDownloads downloads) {
    this.call = call;
    this.client = client;
    this.downloads = downloads;
  }

  /** Reports the fetch of {@code source} if it names a repository, and tells whether it does. */
  boolean fetch(PartialString source, String via) {
    PartialString address = source.split('#').get(0);
    String scheme = Url.schemeOf(address);
    String prefix = StringUtils.substringBefore(address.chars(), ":");
    if (scheme == null && FORGES.containsKey(prefix) && address.contains(":")) {
      hosted(FORGES.get(prefix), address.substring(prefix.length() + 1), "", via);
    } else if (scheme == null && PackageSpec.isScp(address)) {
      PartialString path = address.substring(prefix.length() + 1);
      repository(address, StringUtils.substringAfter(prefix, "@"), path, "ssh", via);
    } else if (scheme == null) {
      if (address.contains(":") || !address.contains("/") || !address.isKnown()) {
        return false;
      }
      hosted("github.com", address, "", via);
    } else {
      return fromUrl(address, scheme, via);
    }
    return true;
  }

  private boolean fromUrl(PartialString address, String scheme, String via) {
    PartialString plain = scheme.startsWith("git+") ? address.substring("git+".length()) : address;
    Url url = Url.parse(plain, "");
    String host = Ascii.toLowerCase(url.host().chars());
    boolean forgePage =
        FORGES.containsValue(host)
            && (CharMatcher.is('/')
                        .trimFrom(url.rest().chars())
                        .chars()
                        .filter(c -> c == '/')
                        .count()
                    == 1
                || url.rest().contains("/tree/"));
    boolean dotGit = client != NodePackageClient.NPM && address.endsWith(".git");
    if (!scheme.startsWith("git+") && !GIT_SCHEMES.contains(scheme) && !forgePage && !dotGit) {
      return false;
    }
    PartialString path = url.rest().substring(Math.min(1, url.rest().length()));
    if (url.scheme().equals("ssh") && !StringUtils.isNumeric("0" + url.writtenPort().chars())) {
      // git+ssh://user@host:path is scp's form behind a scheme.
      plain = plain.substring("ssh://".length());
      path = url.writtenPort().plus(url.rest());
    }
    boolean authenticated = url.scheme().equals("https") && !url.userInfo().isEmpty();
    repository(plain, authenticated ? "" : host, path, url.scheme(), via);
    return true;
  }

  private void repository(
      PartialString address, String host, PartialString path, String scheme, String via) {
    if (FORGES.containsValue(host)) {
      hosted(host, path, scheme, via);
    } else {
      git(address, via);
    }
  }

  /** npm and pnpm try HTTPS and then ssh, whichever was written. GitHub's archives are apart. */
  private void hosted(String host, PartialString path, String scheme, String via) {
    boolean both = client == NodePackageClient.NPM || client == NodePackageClient.PNPM;
    if (both || !scheme.equals("ssh")) {
      git(PartialString.of("https://" + host + "/").plus(path), via);
    }
    if (both || scheme.equals("ssh")) {
      git(PartialString.of("ssh://git@" + host + "/").plus(path), via);
    }
    if (host.equals("github.com") && client != NodePackageClient.YARN_BERRY) {
      downloads.url(
          client == NodePackageClient.BUN
              ? PartialString.of("https://api.github.com")
              : GITHUB_ARCHIVES,
          via);
      downloads.url(GITHUB_ARCHIVES, via);
    }
  }

  void git(PartialString address, String via) {
    if (!downloads.isNetworkDisabled()) {
      call.launch(List.of(PartialString.of("git"), PartialString.of("ls-remote"), address))
          .via(via)
          .delegate();
    }
  }
}
