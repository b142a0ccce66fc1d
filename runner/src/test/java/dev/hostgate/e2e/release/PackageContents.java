package dev.hostgate.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is in each file of a release, including those that cannot run on this machine. */
abstract class PackageContents {
  private Caller caller;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
    caller.environment.put("PATH", "/usr/bin:/bin");
    caller.environment.put("HOSTGATE_SERVER", "off");
  }

  /** The header is that of ELF or Mach-O, up to the field that names the processor. */
  @ParameterizedTest
  @CsvSource({
    "linux-x86_64, 7f454c46.{28}3e00.*, epoll_x86_64.so tcnative_linux_x86_64.so",
    "linux-aarch64, 7f454c46.{28}b700.*, epoll_aarch_64.so",
    "macos-x86_64, cffaedfe07000001.*, ''",
    "macos-aarch64, cffaedfe0c000001.*, ''"
  })
  void anArchiveHasOnlyItsPlatformsNativeCode(String platform, String header, String libraries)
      throws Exception {
    Path top = unpack(platform);

    assertThat(HexFormat.of().formatHex(Files.readAllBytes(top.resolve("hostgate")), 0, 20))
        .matches(header);
    assertThat(top.resolve("hostgate")).isExecutable();
    assertThat(
            lines(
                """
                cat lib/*.jar | grep -aoE 'META-INF/native/[a-z0-9_]+\\.[a-z]+' |
                  sed -E 's/.*libnetty_(transport_native_)?//' | sort -u | paste -sd ' '
                """))
        .containsExactly(libraries);
    assertThat(Files.exists(top.resolve("runtime"))).isEqualTo(platform.equals("linux-x86_64"));
    assertThat(top.resolve("THIRD-PARTY.txt")).content().contains("com.ibm.icu:icu4j");
  }

  @Test
  void anArchiveWithoutARuntimeUsesTheUsersJava() throws Exception {
    Path launcher = unpack("linux-aarch64").resolve("hostgate");
    // With this machine's launcher, the archive's scripts and jars can run here.
    Files.copy(
        CheckoutCopy.launcher().resolveSibling("target/builds/current/hostgate"),
        launcher,
        StandardCopyOption.REPLACE_EXISTING);
    caller.environment.put("HOSTGATE", launcher.toString());

    assertThat(caller.hostgate("check", "curl https://bücher.test").out())
        .contains("xn--bcher-kva.test is not on the allowlist");
  }

  @Test
  void theRuntimeHasNothingOfTheMachineThatBuiltIt() throws Exception {
    unpack("linux-x86_64");

    assertThat(lines("find runtime -name cacerts -o -type l ! -lname '../java.base/*'")).isEmpty();
    assertThat(lines("find runtime -type f"))
        .contains("runtime/conf/security/java.security", "runtime/legal/java.base/LICENSE");
  }

  @Test
  void theDebianPackageHasItsDependenciesAndManual() throws Exception {
    String deb = ReleaseFiles.find(".deb").toString();

    assertThat(lines("dpkg-deb --field \"$1\" Depends", deb).get(0))
        .startsWith("bubblewrap, libc6 (>= ")
        .contains("zlib1g")
        .doesNotContain("jre", "jdk");
    assertThat(lines("dpkg-deb --fsys-tarfile \"$1\" | tar -t", deb))
        .contains(
            "./usr/bin/hostgate",
            "./usr/share/man/man1/hostgate.1.gz",
            "./usr/share/man/man1/hostgate-run.1.gz",
            "./usr/share/bash-completion/completions/hostgate",
            "./usr/share/doc/hostgate/copyright");
  }

  @Test
  void theChecksumsCoverEveryFile() throws Exception {
    String folder = ReleaseFiles.find("SHA256SUMS").getParent().toString();

    assertThat(lines("cd \"$1\"; sha256sum --check SHA256SUMS", folder))
        .hasSize(5)
        .allMatch(line -> line.endsWith(": OK"));
  }

  private Path unpack(String platform) throws Exception {
    lines(
        "tar -xzf \"$1\" --strip-components 1", ReleaseFiles.find(platform + ".tar.gz").toString());
    return caller.project;
  }

  private List<String> lines(String script, String... arguments) throws Exception {
    Outcome outcome = caller.script("set -e\n" + script, arguments);
    assertThat(outcome.status()).as(outcome.toString()).isZero();
    return outcome.out().lines().toList();
  }
}
