package dev.hostgate.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import dev.hostgate.e2e.support.TestNetwork;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * The archive and the Debian package for Linux x86-64, installed outside the checkout and used by
 * an ordinary user who has no Java. dpkg gets a root and a database of its own.
 */
abstract class InstalledPackages {
  @RegisterExtension static final TestNetwork NETWORK = new TestNetwork();

  private static final String SECRET = "acme_9fK2mQ7xLp4Zr8Tv1Wn6Yb3Hd5Js0GcE";
  private static final String LEND = "curl -sS -H \"X-Key: $ACME\" https://allowed.test:8443/lent";

  private Caller owner;
  private Caller user;
  private Path home;
  private Path root;
  private Process api;

  @BeforeEach
  void setUp(@TempDir(factory = SandboxFixture.OutsideTmp.class) Path scratch) throws Exception {
    owner = new Caller(Files.createDirectory(scratch.resolve("owner"))).install("dpkg");
    owner.environment.put("PATH", "/usr/bin:/bin:/usr/sbin:/sbin");
    root = Files.createDirectory(owner.scratch.resolve("root"));
    user = new Caller(scratch);
    if (Caller.ROOT) {
      user.asNobody();
    }
    user.withSandbox("bwrap").install("node");
    NETWORK.admit(user);
    user.environment.remove("JAVA_HOME");
    user.environment.put("ACME", SECRET);
    user.environment.put("HOSTGATE_SERVER_IDLE", "120");
    home = Path.of(user.environment.get("HOME"));
    user.environment.put("XDG_RUNTIME_DIR", home + "/run");
    output(
        user,
        """
        mkdir -m 700 ~/run; mkdir -p ~/.config/hostgate
        echo '{"sandbox": {"network": {"allowedDomains": ["allowed.test"], "deniedDomains": ["denied.test"]}}}' \\
          >~/.config/hostgate/settings.json
        """);
  }

  @AfterEach
  void stopServers() throws Exception {
    user.hostgate("server", "stop");
    if (api != null) {
      api.destroy();
      api.waitFor();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"archive", "deb"})
  void doesTheMainJobAndAHookAndPassesTheDoctor(String kind) throws Exception {
    Path folder = kind.equals("deb") ? installDeb(ReleaseFiles.find(".deb")) : unpackArchive();

    assertThat(user.hostgate("check", "curl https://bücher.test").out())
        .contains("Network off: xn--bcher-kva.test is not on the allowlist");
    Outcome off = user.hostgate("run", "curl -s http://unlisted.test");
    assertThat(off.status()).isNotZero();
    assertThat(off.err()).contains("the network was off");
    assertThat(NETWORK.log()).isEmpty();

    Outcome held =
        user.hostgate("run", "curl -sSL https://allowed.test/redirect?https://neighbour.test/");
    assertThat(held.err()).contains("hostgate:", "neighbour.test");
    assertThat(NETWORK.log()).contains("tls allowed.test").doesNotContain("tls neighbour.test");

    assertLendsACredential();

    String hook = installHook();
    assertThat(hook).isEqualTo(folder + "/hostgate hook gemini || exit 2");
    assertThat(Files.readAllBytes(folder.resolve("hostgate"))).startsWith(0x7f, 'E', 'L', 'F');
    assertGuards(hook);

    assertThat(output(user, "\"$HOSTGATE\" doctor")).contains("Failures: 0.", "Gemini CLI");
    String server = serverProcess();
    assertThat(Path.of(server, "exe").toRealPath()).isEqualTo(folder.resolve("runtime/bin/java"));
    assertThat(Path.of(server, "maps"))
        .content()
        .contains(home + "/.local/state/hostgate/classes/");
  }

  @Test
  void theUsersJavaIsNotRunButItsAuthoritiesAreTrusted() throws Exception {
    unpackArchive();
    Path jdk = owner.scratch.resolve("jdk");
    owner.mock(jdk.resolve("bin/java"), "exit 1");
    output(
        owner,
        """
        mkdir -p "$1/lib/security"
        "$JAVA_HOME/bin/keytool" -importcert -noprompt -file "$2/cert.pem" -storetype JKS \\
          -storepass changeit -keystore "$1/lib/security/cacerts"
        """,
        jdk.toString(),
        NETWORK.folder().toString());
    Files.createSymbolicLink(user.bin.resolve("java"), jdk.resolve("bin/java"));
    user.environment.values().removeIf(value -> value.endsWith("/cert.pem"));

    // curl trusts hostgate's authority, so only hostgate has to know the host's.
    assertLendsACredential();
  }

  @Test
  void anUpgradeOfThePackageKeepsItsHooksAndReplacesItsServer() throws Exception {
    Path deb = ReleaseFiles.find(".deb");
    installDeb(deb);
    String hook = installHook();
    assertGuards(hook);
    String oldServer = serverProcess();
    output(
        owner,
        """
        dpkg-deb --raw-extract "$1" later
        sed -i 's/^Version: .*/Version: 99.0/' later/DEBIAN/control
        echo 'Implementation-Version: 99.0' >manifest
        "$JAVA_HOME/bin/jar" --update --file later/usr/lib/hostgate/hostgate.jar --manifest manifest
        dpkg-deb --root-owner-group -Znone --build later later.deb
        """,
        deb.toString());

    installDeb(owner.project.resolve("later.deb"));

    assertGuards(hook);
    assertThat(serverProcess()).isNotEqualTo(oldServer);
    assertThat(user.hostgate("--version").out()).isEqualTo("hostgate 99.0\n");
    assertThat(output(user, "echo ~/.local/state/hostgate/classes/jdk.*").split(" ")).hasSize(1);
  }

  private Path unpackArchive() throws Exception {
    output(
        owner,
        "tar -xzf \"$1\" -C \"$2\" --strip-components 1",
        ReleaseFiles.find("linux-x86_64.tar.gz").toString(),
        root.toString());
    user.environment.put("HOSTGATE", root + "/hostgate");
    return root;
  }

  /** The private database knows none of the machine's packages, which the package depends on. */
  private Path installDeb(Path deb) throws Exception {
    output(
        owner,
        """
        mkdir -p "$2/var/lib/dpkg"
        dpkg --root "$2" --log /dev/null --force-not-root,depends,unsafe-io --install "$1"
        """,
        deb.toString(),
        root.toString());
    user.environment.put("HOSTGATE", root + "/usr/bin/hostgate");
    return root.resolve("usr/lib/hostgate");
  }

  private void assertLendsACredential() throws Exception {
    Path script = Path.of("src/test/resources/dev/hostgate/e2e/network/api.mjs").toAbsolutePath();
    api = NETWORK.serve("exec node " + script + " " + NETWORK.folder(), owner.project);
    output(owner, "until [[ -e requests ]]; do sleep 0.05; done");
    output(user, "\"$HOSTGATE\" auth allow --env ACME allowed.test");

    Outcome lent = user.hostgate("run", LEND);

    assertThat(lent.status()).as(lent.toString()).isZero();
    assertThat(lent.out()).doesNotContain(SECRET);
    assertThat(Files.readAllLines(owner.project.resolve("requests")))
        .isEqualTo(List.of("allowed.test:8443 /lent " + SECRET));
  }

  private String installHook() throws Exception {
    String settings =
        output(user, "\"$HOSTGATE\" install gemini >/dev/null; cat ~/.gemini/settings.json");
    return JsonMapper.shared()
        .readTree(settings)
        .at("/hooks/BeforeTool/0/hooks/0/command")
        .asString();
  }

  /** Does with two commands what an agent would. */
  private void assertGuards(String hook) throws Exception {
    String call =
        """
        bash -c "$1" <<<'{"tool_name": "run_shell_command", "tool_input": {"command": "'$2'"}}'
        """;
    assertThat(output(user, call, hook, "curl denied.test")).startsWith("{\"decision\":\"deny\"");
    String rewritten =
        JsonMapper.shared()
            .readTree(output(user, call, hook, "touch ~/outside || echo stopped"))
            .findValue("command")
            .asString();
    assertThat(output(user, rewritten)).isEqualTo("stopped\n");
  }

  /** Returns the server's folder in /proc. */
  private String serverProcess() throws Exception {
    String status = output(user, "\"$HOSTGATE\" server status");
    assertThat(status).startsWith("Running as process ");
    return "/proc/" + status.split("[ :]")[3];
  }

  private static String output(Caller caller, String script, String... arguments) throws Exception {
    Outcome outcome = caller.script("set -e\n" + script, arguments);
    assertThat(outcome.status()).as(outcome.toString()).isZero();
    return outcome.out();
  }
}
