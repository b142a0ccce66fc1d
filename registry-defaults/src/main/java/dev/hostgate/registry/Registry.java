package dev.hostgate.registry;

import com.github.eirslett.maven.plugins.frontend.lib.NPMInstaller;
import java.util.List;
import org.apache.maven.repository.RepositorySystem;

/** The registry that a package manager uses when nothing tells it otherwise. */
@SuppressWarnings("ImmutableEnumChecker") // The array never leaves this class.
public enum Registry {
  NPM(originOf(NPMInstaller.DEFAULT_NPM_DOWNLOAD_ROOT)),
  YARN("https://registry.yarnpkg.com"),
  JSR("https://npm.jsr.io"),
  PYPI("https://pypi.org/simple", "https://files.pythonhosted.org"),
  CRATES("https://index.crates.io", "https://static.crates.io"),
  /** Where cargo searches and publishes. */
  CRATES_API("https://crates.io"),
  RUSTUP("https://static.rust-lang.org"),
  RUBYGEMS("https://rubygems.org", "https://index.rubygems.org"),
  GO("https://proxy.golang.org", "https://sum.golang.org"),
  MAVEN(RepositorySystem.DEFAULT_REMOTE_REPO_URL),
  GRADLE_PLUGINS("https://plugins.gradle.org/m2", "https://plugins-artifacts.gradle.org"),
  /** The wrapper's distributions, which are release assets on GitHub. */
  GRADLE_DISTRIBUTIONS(
      "https://services.gradle.org/distributions",
      "https://github.com",
      "https://release-assets.githubusercontent.com"),
  GOOGLE_MAVEN("https://dl.google.com/dl/android/maven2"),
  PACKAGIST("https://repo.packagist.org"),
  NUGET("https://api.nuget.org/v3/index.json"),
  BREW(
      "https://formulae.brew.sh/api",
      "https://ghcr.io/v2/homebrew/core",
      "https://pkg-containers.githubusercontent.com"),
  DOCKER_HUB(
      "https://registry-1.docker.io",
      "https://auth.docker.io",
      "https://production.cloudflare.docker.com");

  private final String index;
  private final String[] companions;

  Registry(String index, String... companions) {
    this.index = index;
    this.companions = companions;
  }

  /** Returns the URL that the tool asks first, without a trailing slash. */
  public String index() {
    return index;
  }

  /** Returns the URLs of the other servers that an install from this registry needs. */
  public List<String> companions() {
    return List.of(companions);
  }

  private static String originOf(String url) {
    return url.substring(0, url.indexOf('/', url.indexOf("//") + 2));
  }
}
