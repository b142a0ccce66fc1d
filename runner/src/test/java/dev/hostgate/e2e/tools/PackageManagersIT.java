package dev.hostgate.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.MockRegistry;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import dev.hostgate.e2e.support.TestNetwork;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Real package managers in the sandbox, with no setting but the registry's address. */
@ParameterizedClass(name = "in the mode {0}")
@ValueSource(strings = {"preflight", "exact"})
@Tag("full")
class PackageManagersIT {
  @RegisterExtension static final TestNetwork NETWORK = new TestNetwork();

  @Parameter String mode;

  private Caller caller;
  private MockRegistry registry;
  private Path home;

  @BeforeEach
  void setUp(@TempDir(factory = SandboxFixture.OutsideTmp.class) Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap");
    caller.environment.merge("PATH", ":/usr/bin:/bin", String::concat);
    NETWORK.admit(caller);
    registry = new MockRegistry(scratch, NETWORK.folder().resolve("www"));
    home = Path.of(caller.environment.get("HOME"));
  }

  /** Runs the command with the registry allowed, and returns its output. It must succeed. */
  private String run(String command) throws Exception {
    String before = homeFiles();
    Outcome outcome =
        caller.hostgate("run", "--mode", mode, "--allow", registry.address(), command);
    assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
    assertThat(outcome.err()).doesNotContain("hostgate:");
    assertThat(homeFiles()).isEqualTo(before);
    return outcome.out();
  }

  private String homeFiles() throws Exception {
    return caller.script("cd; find . -path ./.local -prune -o -print | sort").out();
  }

  private static void write(Path file, String text) throws Exception {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  @Test
  void npm() throws Exception {
    caller.install("npm").install("node");
    write(
        home.resolve(".npmrc"), "registry=" + registry.url("/npm/") + "\nupdate-notifier=false\n");
    write(caller.project.resolve("package.json"), "{}");

    assertThat(run("npm install --no-audit tiny >&2 && node node_modules/tiny")).isEqualTo("42\n");
    run("rm -r node_modules; npm ci --offline");
  }

  @Test
  void pipInAVirtualEnvironment() throws Exception {
    write(
        home.resolve(".config/pip/pip.conf"),
        "[global]\ntrusted-host = registry.test\ndisable-pip-version-check = 1\nindex-url = "
            + registry.url("/simple"));

    assertThat(run("python3 -m venv v && v/bin/pip -q install tiny && v/bin/python -m tiny"))
        .isEqualTo("42\n");
  }

  @Test
  void uv() throws Exception {
    caller.install("uv").environment.put("UV_DEFAULT_INDEX", registry.url("/simple"));

    assertThat(
            run(
                "uv -q venv --no-python-downloads && uv -q pip install tiny && .venv/bin/python -m tiny"))
        .isEqualTo("42\n");
  }

  @Test
  void go() throws Exception {
    caller.install("go").environment.put("GOPROXY", registry.url("/go"));
    caller.environment.put("GOSUMDB", "off");
    // Go makes its modules read-only, which would keep the folder from being cleaned up.
    caller.environment.put("GOFLAGS", "-modcacherw");
    write(caller.project.resolve("go.mod"), "module app\n\ngo 1.19\n");

    assertThat(run("go get a.test/tiny@v1.0.0 && go list -m all")).contains("a.test/tiny v1.0.0");
  }

  @Test
  void pythonMultiprocessing() throws Exception {
    write(
        caller.project.resolve("pools.py"),
        """
        import multiprocessing
        if __name__ == "__main__":
            for method in "fork", "spawn", "forkserver":
                with multiprocessing.get_context(method).Pool(2) as pool:
                    print(sum(pool.map(abs, [-40, 2])))
        """);

    assertThat(run("python3 pools.py")).isEqualTo("42\n".repeat(3));
  }

  @Test
  void cargo() throws Exception {
    caller.install("cargo").install("rustc");
    String usual = System.getProperty("user.home") + "/.rustup";
    caller.environment.put(
        "RUSTUP_HOME", Objects.requireNonNullElse(System.getenv("RUSTUP_HOME"), usual));
    write(
        home.resolve(".cargo/config.toml"),
        "[source.crates-io]\nreplace-with = 'mock'\n[source.mock]\nregistry = 'sparse+%s'\n"
            .formatted(registry.url("/cargo/")));
    write(
        caller.project.resolve("Cargo.toml"),
        "[package]\nname = 'app'\nversion = '1.0.0'\nedition = '2021'\n[dependencies]\ntiny = '1'");
    write(caller.project.resolve("src/main.rs"), "fn main() { println!(\"{}\", tiny::ANSWER); }");

    assertThat(run("cargo build && target/debug/app")).isEqualTo("42\n");
    run("cargo clean && cargo build --offline");
  }

  @Test
  void maven() throws Exception {
    caller.install("mvn");
    write(
        home.resolve(".m2/settings.xml"),
        "<settings><mirrors><mirror><id>mock</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors></settings>"
            .formatted(registry.url("/maven")));
    write(
        caller.project.resolve("pom.xml"),
        "<project><modelVersion>4.0.0</modelVersion><parent><groupId>test</groupId><artifactId>tiny"
            + "</artifactId><version>1</version></parent><artifactId>app</artifactId></project>");
    // Java takes the home folder from the account, not from HOME.
    caller.environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Duser.home=" + home);

    assertThat(run("mvn -B validate")).contains(registry.url("/maven/test/tiny/1/tiny-1.pom"));
    run("mvn -B --offline validate");
  }
}
