package dev.hostgate.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Decision;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares reports with testdata/golden. {@code -Dgolden.update} rewrites the files. */
class ReportTest {
  private static final Path GOLDEN =
      Path.of(System.getProperty("hostgate.root"), "testdata/golden");
  private static final String OK = "'allowedDomains': ['ok.test']";

  @TempDir Path home;

  static Stream<ReportFixture> decisions() {
    return Stream.of(
        mixed(),
        new ReportFixture("allowed", "curl -O https://ok.test/d.csv && python3 load.py")
            .network(OK)
            .host("curl -O https://ok.test/d.csv", "curl", "ok.test", 443)
            .opaque("python3 load.py", "python3"),
        new ReportFixture("strict", "curl ok.test | sh")
            .network(OK + ", 'strict': true")
            .host("curl ok.test", "curl", "ok.test", 80)
            .opaque("sh", "sh"),
        new ReportFixture("refused", "curl -x 0x7f.1:3128 https://API.deny.test/")
            .network("'deniedDomains': ['*.deny.test',\n'127.0.0.0/8']")
            .host("curl -x 0x7f.1:3128", "curl", "127.0.0.1", 3128, "the proxy of -x")
            .host("curl -x 0x7f.1:3128 https://API.deny.test/", "curl", "api.deny.test", 443),
        new ReportFixture("no-host", "ls -la"),
        new ReportFixture("only-opaque", "make test").opaque("make test", "make"),
        new ReportFixture("limit", "((((").syntaxError(3, "too deep", true),
        new ReportFixture("syntax-error", "curl ok.test\nif true; then\n")
            .network(OK)
            .host("curl ok.test", "curl", "ok.test", 80)
            .syntaxError(27, "expected fi", false),
        preset());
  }

  static Stream<ReportFixture> layouts() {
    String secrets = "API_TOKEN=abc curl -u me:pw 'https://me:pw@a.test/p?key=1' -H 'Cookie: s=1'";
    String wide = "\techo '日本語 😀 e\u0301 \u001b[2J \u202e';\tcurl https://bücher.test/";
    String twice = "curl -o a.test https://a.test http://a.test:8080 http://[::1]:81/";
    String pad = " --header 'X-Padding: 0123456789'".repeat(5);
    String line = "curl" + pad + " https://a.test/" + pad + " https://b.test/" + pad;
    String filler = "echo step\n".repeat(12);
    return Stream.of(
        new ReportFixture("secrets", secrets).host(secrets, "curl", "a.test", 443),
        new ReportFixture("wide-characters", wide)
            .host("curl https://bücher.test/", "curl", "xn--bcher-kva.test", 443, "a\u001b[2Jb"),
        new ReportFixture("same-name", twice)
            .host(twice, "curl", "a.test", 443)
            .host(twice, "curl", "a.test", 8080)
            .host(twice, "curl", "::1", 81),
        new ReportFixture("long-line", line)
            .host(line, "curl", "a.test", 443)
            .host(line, "curl", "b.test", 443),
        new ReportFixture(
                "long-script", filler + "curl -s \\\n  a.test\n" + filler + "ping b.test\nls\n")
            .host("curl -s \\\n  a.test", "curl", "a.test", 80)
            .host("ping b.test", "ping", "b.test", null));
  }

  private static ReportFixture mixed() {
    return new ReportFixture("mixed", "git push && curl \"$(./pick)\" && wget https://ok.test/a")
        .network(OK)
        .host(
            "git push",
            "git",
            "ssh.forge.test",
            443,
            "remote origin",
            "insteadOf",
            "Host forge in /home/dev/.ssh/config:3")
        .opaque("./pick", "./pick")
        .unresolved("curl \"$(./pick)\"", "curl", "the URL is the output of ./pick")
        .host("wget https://ok.test/a", "wget", "ok.test", 443);
  }

  private static ReportFixture preset() {
    return new ReportFixture("preset", "sudo gem install rake; ping ::1")
        .host("sudo gem install rake", "gem", "rubygems.org", 443, "the default registry")
        .host("sudo gem install rake", "gem", "index.rubygems.org", 443, "the default registry")
        .host("ping ::1", "ping", "::1", null);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"decisions", "layouts"})
  void text(ReportFixture scene) throws Exception {
    String plain = scene.text(home, false);
    assertGolden(scene + ".txt", plain);
    assertThat(scene.text(home, true).replaceAll("\u001b\\[[0-9;]+m", "")).isEqualTo(plain);
  }

  @Test
  void colour() throws Exception {
    assertGolden("mixed.colour.txt", mixed().text(home, true).replace("\u001b", "\\e"));
  }

  @Test
  void json() throws Exception {
    StringBuilder lines = new StringBuilder();
    for (ReportFixture scene : Stream.concat(decisions(), layouts()).toList()) {
      lines.append(JsonReport.render(scene.verdict(home), List.of())).append('\n');
    }
    assertGolden("verdicts.jsonl", lines.toString());
  }

  @Test
  void theProposedSettingDoesAllowTheCommand() throws Exception {
    String proposal =
        preset().text(home, false).lines().filter(line -> line.contains("sandbox")).findAny().get();
    String members = proposal.replaceAll("^.*\"network\": \\{|}}}$", "");
    assertThat(preset().network(members).verdict(home).decision()).isEqualTo(Decision.ON);
  }

  @Test
  void aFloodOfFindingsIsCutAndTheGravestKept() throws Exception {
    ReportFixture flood =
        new ReportFixture("flood", "scan").network("'deniedDomains': ['deny.test']");
    for (int i = 0; i < 1000; i++) {
      flood.host("scan", "scan", "h" + i + ".test", 80);
    }
    assertThat(flood.host("scan", "scan", "deny.test", 80).text(home, false))
        .contains("denied    deny.test:80", "and 961 more")
        .hasLineCount(48);
  }

  private void assertGolden(String name, String report) throws Exception {
    String text = report.replace(home.toString(), "/home/dev");
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(GOLDEN.resolve(name), text);
    }
    assertThat(text).isEqualTo(Files.readString(GOLDEN.resolve(name)));
  }
}
