package dev.hostgate.registry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.apache.ivy.plugins.resolver.IBiblioResolver;
import org.jspecify.annotations.Nullable;

/**
 * Named sets of allow entries: a registry's own hosts, and those that its downloads redirect to.
 * Each entry is a lower-case name or {@code *.name}, on any port.
 */
public final class Presets {
  /** The preset that is in force until the settings choose otherwise. */
  public static final String DEFAULT = "default";

  /** These have wildcards under which anyone can open an account and receive data. */
  private static final Set<String> CLOUDS = Set.of("aws", "gcloud", "azure");

  /** Anyone can open an account on these hosts and receive data there. */
  private static final Set<String> UPLOAD_HOSTS =
      Set.of(
          "github.com",
          "api.github.com",
          "storage.googleapis.com",
          "api.jsr.io",
          "keyserver.ubuntu.com",
          hostOf(Registry.NPM.index()));

  private static final String GITHUB_RELEASES = "github.com release-assets.githubusercontent.com";
  private static final Map<String, PresetEntries> TABLE = new LinkedHashMap<>();

  /**
   * One row of the table.
   *
   * @param own the entries of the service itself, its main host first
   * @param entries those, and what the service's tool needs of other services
   */
  private record PresetEntries(List<String> own, List<String> entries) {}

  static {
    define(DEFAULT, ""); // Holds its place at the top until its parts are defined.
    define(
        "github", "github.com *.github.com *.githubusercontent.com github-cloud.s3.amazonaws.com");
    define("npm", hosts(Registry.NPM));
    // Yarn's registry fronts npm's, and lock files name both.
    define("yarn", hosts(Registry.YARN) + " repo.yarnpkg.com classic.yarnpkg.com", all("npm"));
    define("pypi", hosts(Registry.PYPI) + " pypi.python.org");
    define("crates", hosts(Registry.CRATES) + " " + hosts(Registry.CRATES_API));
    define(DEFAULT, "", all("github"), all("npm"), all("yarn"), all("pypi"), all("crates"));
    defineLanguages();
    defineTools();
  }

  private Presets() {}

  private static void defineLanguages() {
    define("rubygems", hosts(Registry.RUBYGEMS) + " api.rubygems.org");
    define("rustup", hosts(Registry.RUSTUP) + " sh.rustup.rs");
    // The proxy redirects large archives to Cloud Storage.
    define("go", hosts(Registry.GO), "storage.googleapis.com");
    // Ivy, and so sbt, knows Maven Central by its older name.
    define("maven", hosts(Registry.MAVEN) + " " + hostOf(IBiblioResolver.DEFAULT_M2_ROOT));
    define("google-maven", hosts(Registry.GOOGLE_MAVEN) + " maven.google.com");
    define(
        "gradle",
        hosts(Registry.GRADLE_PLUGINS) + " services.gradle.org downloads.gradle.org",
        GITHUB_RELEASES,
        all("maven"),
        all("google-maven"));
    define("node", "nodejs.org");
    define("jsr", "jsr.io api.jsr.io " + hosts(Registry.JSR));
    define("deno", "deno.land dl.deno.land", GITHUB_RELEASES, all("jsr"), all("npm"));
    define(
        "uv",
        "releases.astral.sh downloads.python.org api.osv.dev",
        GITHUB_RELEASES + " raw.githubusercontent.com",
        all("pypi"));
    define("pypi-upload", "upload.pypi.org test.pypi.org test-files.pythonhosted.org");
    define("pytorch", "download.pytorch.org download-r2.pytorch.org");
    define(
        "composer",
        hosts(Registry.PACKAGIST) + " packagist.org getcomposer.org",
        "github.com api.github.com codeload.github.com");
    define("nuget", hosts(Registry.NUGET) + " www.nuget.org globalcdn.nuget.org");
    define("hex", "repo.hex.pm builds.hex.pm");
    define("pub", "pub.dev");
  }

  private static void defineTools() {
    define("brew", hosts(Registry.BREW));
    define(
        "docker",
        hosts(Registry.DOCKER_HUB)
            + " docker.io index.docker.io production.cloudfront.docker.com"
            + " docker-images-prod.6aa30f8b08e16409b46e0173d6de2f56.r2.cloudflarestorage.com");
    define("helm", "artifacthub.io hub.helm.sh");
    define("gitlab", "gitlab.com");
    define("bitbucket", "bitbucket.org api.bitbucket.org");
    define("keyservers", "keys.openpgp.org keyserver.ubuntu.com");
    define(
        "whois",
        "whois.verisign-grs.com whois.pir.org whois.educause.edu whois.nic.io whois.denic.de"
            + " whois.eu whois.nic.fr");
    define(
        "ubuntu", "archive.ubuntu.com *.archive.ubuntu.com security.ubuntu.com ports.ubuntu.com");
    define("alpine", "dl-cdn.alpinelinux.org");
    define("launchpad", "ppa.launchpadcontent.net api.launchpad.net", "keyserver.ubuntu.com");
    define("snap", "api.snapcraft.io *.snapcraftcontent.com");
    define(
        "nix",
        "cache.nixos.org channels.nixos.org releases.nixos.org",
        "github.com api.github.com codeload.github.com");
    define(
        "mise",
        "mise-versions.jdx.dev mise.jdx.dev",
        GITHUB_RELEASES + " api.github.com dl.google.com",
        all("node"));
    define("terraform", "registry.terraform.io releases.hashicorp.com", GITHUB_RELEASES);
    define("opentofu", "registry.opentofu.org", GITHUB_RELEASES);
    define("hcp-terraform", "app.terraform.io archivist.terraform.io");
    define(
        "ansible",
        "galaxy.ansible.com ansible-galaxy-ng.s3.dualstack.us-east-1.amazonaws.com",
        "github.com codeload.github.com");
    define("huggingface", "huggingface.co hf.co *.hf.co");
    define(
        "ollama", "registry.ollama.ai dd20bb891979d25aebc8bec07b2b3bbc.r2.cloudflarestorage.com");
    // The download server redirects to Cloud Storage for Chromium.
    define(
        "playwright",
        "cdn.playwright.dev playwright.download.prss.microsoft.com",
        "storage.googleapis.com");
    define("prisma", "binaries.prisma.sh");
    define("google-drive", "drive.google.com drive.usercontent.google.com docs.google.com");
    define("dropbox", "api.dropboxapi.com content.dropboxapi.com");
    define("rclone", "downloads.rclone.org");
    define("aws", "*.amazonaws.com");
    define("gcloud", "*.googleapis.com", "dl.google.com");
    define(
        "azure",
        "management.azure.com login.microsoftonline.com graph.microsoft.com dev.azure.com"
            + " *.core.windows.net *.vault.azure.net *.azurecr.io");
  }

  /** Each argument after the name is a list of entries with blanks between them. */
  private static void define(String name, String own, String... borrowed) {
    TABLE.put(name, new PresetEntries(split(own), split(own + " " + String.join(" ", borrowed))));
  }

  private static String all(String name) {
    return String.join(" ", entries(name));
  }

  /** Returns the names of all presets, {@link #DEFAULT} first. */
  public static Set<String> names() {
    return Collections.unmodifiableSet(TABLE.keySet());
  }

  /**
   * Returns the entries of a preset.
   *
   * @throws IllegalArgumentException if the name is not one of {@link #names}
   */
  public static List<String> entries(String name) {
    PresetEntries preset = TABLE.get(name);
    if (preset == null) {
      throw new IllegalArgumentException("no preset is called " + name);
    }
    return preset.entries();
  }

  /**
   * Returns the preset of the service that a host belongs to, or null. One that names the host wins
   * over a wildcard: Homebrew's bottles come from a host that GitHub's wildcard matches too.
   */
  public static @Nullable String ofHost(String host) {
    String byWildcard = null;
    for (Map.Entry<String, PresetEntries> preset : TABLE.entrySet()) {
      for (String entry : preset.getValue().own()) {
        if (entry.equals(host)) {
          return preset.getKey();
        } else if (entry.startsWith("*.") && host.endsWith(entry.substring(1))) {
          byWildcard = preset.getKey();
        }
      }
    }
    return byWildcard;
  }

  /**
   * Returns the hosts of other services in a preset to which anyone can upload. The preset's name
   * does not show that they are in it, so whatever proposes the preset has to say so. /
   */
  public static List<String> foreignUploadHosts(String name) {
    List<String> hosts = new ArrayList<>();
    for (String entry : entries(name)) {
      if (UPLOAD_HOSTS.contains(entry) && !name.equals(ofHost(entry))) {
        hosts.add(entry);
      }
    }
    return List.copyOf(hosts);
  }

  /** Tells whether a preset is a whole cloud, and so far wider than any one host of it. */
  public static boolean isCloud(String name) {
    return CLOUDS.contains(name);
  }

  /** Returns the preset for a tool or language that has none of its own name, or null. */
  public static @Nullable String ofTool(String tool) {
    return switch (tool) {
      case "git", "gh" -> "github";
      case "pnpm", "bun" -> "npm";
      case "python", "pip", "poetry" -> "pypi";
      case "rust", "cargo" -> "crates";
      case "ruby", "gem", "gems", "bundle", "bundler" -> "rubygems";
      case "java", "mvn" -> "maven";
      case "homebrew" -> "brew";
      case "php", "packagist" -> "composer";
      case "dotnet" -> "nuget";
      case "tofu" -> "opentofu";
      case "gpg" -> "keyservers";
      case "hf" -> "huggingface";
      case "az" -> "azure";
      case "gcp", "gsutil" -> "gcloud";
      default -> null;
    };
  }

  private static String hosts(Registry registry) {
    StringBuilder hosts = new StringBuilder(hostOf(registry.index()));
    for (String url : registry.companions()) {
      hosts.append(' ').append(hostOf(url));
    }
    return hosts.toString();
  }

  private static String hostOf(String url) {
    int start = url.indexOf("//") + 2;
    int end = url.indexOf('/', start);
    return url.substring(start, end < 0 ? url.length() : end);
  }

  private static List<String> split(String entries) {
    Set<String> distinct = new LinkedHashSet<>();
    for (StringTokenizer words = new StringTokenizer(entries); words.hasMoreTokens(); ) {
      distinct.add(words.nextToken());
    }
    return List.copyOf(distinct);
  }
}
