package dev.hostgate.sandbox.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.SandboxFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where tools keep downloads. Each project writes to copies of its own. */
public final class CacheFolders {
  /**
   * One cache.
   *
   * @param locations its possible locations. The first whose variable is set applies, or else the
   *     one at {@code ~}
   * @param tools the programs that use it; empty if any program may
   * @param redirection the start of the assignment that moves it, for a sandbox without mounts
   */
  private record Cache(
      String name, List<String> locations, List<String> tools, String redirection) {
    Cache(String name, String locations, String tools, String redirection) {
      this(name, WORDS.splitToList(locations), WORDS.splitToList(tools), redirection);
    }
  }

  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  /**
   * Of a folder that also holds configuration, only parts are listed, so that the analysis sees all
   * of that configuration.
   */
  private static final List<Cache> ALL =
      List.of(
          new Cache("any", "XDG_CACHE_HOME ~/.cache", "", "XDG_CACHE_HOME="),
          new Cache(
              "npm", "npm_config_cache NPM_CONFIG_CACHE ~/.npm", "npm npx", "npm_config_cache="),
          new Cache(
              "pnpm",
              "PNPM_HOME/store XDG_DATA_HOME/pnpm/store ~/.local/share/pnpm/store",
              "pnpm pnpx",
              ""),
          new Cache("yarn", "YARN_CACHE_FOLDER", "yarn", "YARN_CACHE_FOLDER="),
          new Cache("berry", "YARN_GLOBAL_FOLDER ~/.yarn/berry", "yarn", "YARN_GLOBAL_FOLDER="),
          new Cache(
              "bun",
              "BUN_INSTALL_CACHE_DIR BUN_INSTALL/install/cache ~/.bun/install/cache",
              "bun bunx",
              "BUN_INSTALL_CACHE_DIR="),
          new Cache("pip", "PIP_CACHE_DIR", "pip pip3 pipx", "PIP_CACHE_DIR="),
          new Cache("uv", "UV_CACHE_DIR", "uv uvx", "UV_CACHE_DIR="),
          new Cache("uv-data", "XDG_DATA_HOME/uv ~/.local/share/uv", "uv uvx", ""),
          new Cache("poetry", "POETRY_CACHE_DIR", "poetry", "POETRY_CACHE_DIR="),
          new Cache("cargo", "CARGO_HOME/registry ~/.cargo/registry", "cargo", ""),
          new Cache("cargo-git", "CARGO_HOME/git ~/.cargo/git", "cargo", ""),
          new Cache("go", "GOPATH/pkg ~/go/pkg", "go", "GOPATH="),
          new Cache("go-modules", "GOMODCACHE", "go", "GOMODCACHE="),
          new Cache("go-build", "GOCACHE", "go", "GOCACHE="),
          new Cache("maven", "~/.m2/repository", "mvn mvnw", "MAVEN_ARGS=-Dmaven.repo.local="),
          new Cache("maven-wrapper", "MAVEN_USER_HOME/wrapper ~/.m2/wrapper", "mvnw", ""),
          new Cache("gradle", "GRADLE_USER_HOME ~/.gradle", "gradle gradlew", ""));

  private CacheFolders() {}

  static Path folderOf(HostgatePaths hostgatePaths) {
    String digest = SandboxFiles.digest(hostgatePaths.project().toString().getBytes(UTF_8));
    return hostgatePaths.stateFolder().resolve("caches/" + digest);
  }

  static void add(PolicyContext policyContext, SandboxPolicy.Builder rules) {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    Map<String, String> environment = policyContext.workspace().ownEnvironment();
    String project = hostgatePaths.project().toString();
    Path own = folderOf(hostgatePaths);
    List<PathRule> writable = rules.build().paths(Access.WRITABLE);
    for (Cache cache : ALL) {
      Path path = locate(cache, environment, hostgatePaths.home());
      if (path != null
          && !isOpenedOnPurpose(path, writable, hostgatePaths.home())
          && !hostgatePaths.home().startsWith(path)
          && !own.startsWith(path)
          && (path.toFile().exists() || isInstalled(cache, environment, project))) {
        String user = cache.tools().isEmpty() ? "any program" : cache.tools().get(0);
        rules.cache(path, own.resolve(cache.name()), "the cache of " + user);
      }
    }
  }

  /** Returns the variables, as NAME=VALUE, that send tools to a folder which {@link #add} chose. */
  public static List<String> redirections(Path own) {
    List<String> variables = new ArrayList<>();
    for (Cache cache : ALL) {
      boolean general =
          own.endsWith("any")
              && !cache.locations().get(cache.locations().size() - 1).startsWith("~");
      if (!cache.redirection().isEmpty() && (own.endsWith(cache.name()) || general)) {
        variables.add(cache.redirection() + (general ? own.resolve(cache.name()) : own));
      }
    }
    return variables;
  }

  private static @Nullable Path locate(Cache cache, Map<String, String> environment, Path home) {
    for (String place : cache.locations()) {
      int slash = (place + "/").indexOf('/');
      String start = place.substring(0, slash);
      String folder = start.equals("~") ? home.toString() : environment.getOrDefault(start, "");
      if (folder.startsWith("/")) {
        // GOPATH is a list, of which the first has the cache.
        String first =
            start.equals("GOPATH") ? folder.substring(0, (folder + ":").indexOf(':')) : folder;
        return Path.of(first + place.substring(slash)).normalize();
      }
    }
    return null;
  }

  /**
   * Tells whether a rule opens the cache itself. A writable home folder, or one above it, does not
   * count.
   */
  private static boolean isOpenedOnPurpose(Path cache, List<PathRule> writable, Path home) {
    for (PathRule rule : writable) {
      boolean incidental =
          cache.startsWith(home)
              && home.startsWith(rule.path())
              && !rule.why().startsWith(SandboxPolicyBuilder.ALLOW_WRITE);
      if (cache.startsWith(rule.path()) && !incidental) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInstalled(Cache cache, Map<String, String> environment, String project) {
    for (String folder :
        Splitter.on(':').split(environment.getOrDefault("PATH", "") + ":" + project)) {
      for (String tool : cache.tools()) {
        if (new File(folder, tool).isFile()) {
          return true;
        }
      }
    }
    return cache.tools().isEmpty();
  }
}
