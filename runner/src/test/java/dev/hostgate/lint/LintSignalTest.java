package dev.hostgate.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture.Answer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is grouped, what is only a warning, and what a stored baseline still excuses. */
class LintSignalTest {
  private Repository repository;

  @BeforeEach
  void create(@TempDir Path scratch) throws IOException {
    repository = new Repository(scratch);
  }

  @Test
  void aRegistryIsOneEntryWithItsCountAndItsLineOfSettings() throws Exception {
    repository.write("a.sh", "docker pull a", "docker pull b");
    repository.write("Dockerfile", "FROM c");

    assertThat(repository.lint().out())
        .containsOnlyOnce("error:")
        .contains("FROM contacts registry-1.docker.io:443", "3 places: here, a.sh:1:1, a.sh:2:1")
        .contains("allow with \"presets\": [\"default\", \"docker\"]\n");
    assertThat(repository.lint("--format", "github").out().lines())
        .filteredOn(line -> line.startsWith("::error"))
        .hasSize(3);
    assertThat(repository.findings()).hasSize(9);

    repository.policy("'presets': ['default', 'docker']");
    assertThat(repository.lint().status()).isZero();
  }

  @Test
  void repeatsOfAnUnresolvedToolInAFileAreOneWarning() throws Exception {
    repository.write("a.sh", "curl $A", "curl $B", "wget $C");
    repository.write("b.sh", "curl $D");

    assertThat(repository.lint().out()).contains("0 errors and 3 warnings");
    assertThat(repository.findings()).hasSize(4);
  }

  @Test
  void aDoubtAboutACommandWithAKnownHostIsCountedUnlessItFails() throws IOException {
    repository.write("a.sh", "curl https://github.com $MORE");

    assertThat(repository.lint().out()).contains("1 command with known hosts", "No findings");
    assertThat(repository.lint("--fail-on", "unresolved").out()).contains("error: curl has");
  }

  @Test
  void anArgumentOfAnUnknownProgramIsAWarningUnlessItIsDeniedOrAServer() throws IOException {
    repository.write("a.sh", "need-secret KEY https://docs.help.test");

    Answer answer = repository.lint();
    assertThat(answer.out()).contains("warning: need-secret may contact docs.help.test:443");
    assertThat(answer.status()).isZero();
    assertThat(repository.lint("--suggest").out()).doesNotContain("docs.help.test");
    assertThat(repository.lint("--deny", "*.help.test").status()).isEqualTo(1);
    assertThat(repository.lint("--fail-on", "all").status()).isEqualTo(1);

    repository.write(
        ".mcp.json", "{\"a\": {\"command\": \"bridge\", \"args\": [\"https://m.test\"]}}");
    assertThat(repository.lint().out()).contains("error: bridge contacts m.test:443");
  }

  @Test
  void automationThatCannotBeReadIsNamedInOneLine() throws Exception {
    repository.write("ci/deploy.ps1", "irm https://a.test");
    repository.write("Jenkinsfile", "sh 'curl https://a.test'");
    repository.write("notes.txt", "curl https://a.test");

    assertThat(repository.lint().out()).contains("format: Jenkinsfile, ci/deploy.ps1\n");
    assertThat(repository.json().get("unread").texts())
        .containsExactly("Jenkinsfile", "ci/deploy.ps1");
  }

  @Test
  void aFileOfACommonOtherFormatIsAScriptOnlyIfItIsExecutable() throws Exception {
    repository.write("quoted.txt", "#!/bin/sh", "curl https://a.test");
    repository.write("tool.v2", "#!/bin/sh", "curl https://b.test");
    assertThat(
            repository
                .write("run.txt", "#!/bin/sh", "curl https://c.test")
                .toFile()
                .setExecutable(true))
        .isTrue();

    assertThat(repository.findings()).containsExactly("run.txt:2 c.test", "tool.v2:2 b.test");
  }

  @Test
  void aBaselineOfTheFirstReleaseExcusesWhatItExcused() throws Exception {
    String baseline = System.getProperty("hostgate.root") + "/testdata/lint/baseline-v1.json";
    repository.write(
        "a.sh",
        "step() { \"$@\"; }",
        "URL=https://dl.tool.test",
        "step curl \"$URL/a\"",
        "step curl \"$URL/b\"");
    repository.write("Dockerfile", "FROM ubuntu", "RUN apt-get update");
    assertThat(repository.findings())
        .contains("a.sh:4 dl.tool.test", "Dockerfile:2 archive.ubuntu.com");

    assertThat(repository.findings("--baseline", baseline)).isEmpty();

    repository.write(
        "Dockerfile", "FROM ubuntu", "ENV http_proxy=http://p.test", "RUN apt-get update");
    assertThat(repository.findings("--baseline", baseline)).containsExactly("Dockerfile:3 p.test");
  }

  @Test
  void aNewBaselineDoesNotExcuseAnotherCallOfAWrapper() throws Exception {
    String start = "step() { \"$@\"; }\nURL=https://dl.tool.test\nstep curl \"$URL/a\"";
    repository.write("a.sh", start);
    repository.lint("--write-baseline", "baseline.json");
    repository.write("a.sh", start, "step curl \"$URL/b\"");

    assertThat(repository.findings("--baseline", "baseline.json"))
        .containsExactly("a.sh:4 dl.tool.test");
  }

  @Test
  void aLargeLibraryIsLintedOnceAndStillFollowedForACallersAddress() throws Exception {
    repository.write(
        "library",
        "get() {",
        "  echo step\n".repeat(7_000) + "  curl \"${1:-https://own.test}\"",
        "}");
    repository.write("a.sh", ". ./library", "get");
    repository.write("b.sh", ". ./library", "get https://given.test");

    assertThat(repository.findings("a.sh")).containsExactly("library:7002 own.test");
    assertThat(repository.findings("b.sh")).containsExactly("b.sh:2 given.test");
  }

  @Test
  void manyCopiedManifestsStayInsideTheBudget() throws Exception {
    StringBuilder dockerfile = new StringBuilder("FROM scratch\nCOPY package.json ./\n");
    repository.write("package.json", "{\"workspaces\": [\"p/*\"]}");
    for (int i = 0; i < 30; i++) {
      repository.write("p/" + i + "/package.json", "{}");
      dockerfile.append("COPY p/" + i + "/package.json p/" + i + "/\n");
    }
    repository.write("Dockerfile", dockerfile + "RUN npm ci");

    assertThat(repository.findings()).isEmpty();
    assertThat(repository.lint("--hosts").out()).contains("Dockerfile:33:5  npm");
  }

  @Test
  void aTemplateAndAnotherServicesPipelineAreNamedAsNotRead() throws Exception {
    repository.write("compose.tmpl.yml", "services:", "{% for each in all %}");
    repository.write(".buildkite/pipeline.yml", "steps: []");

    assertThat(repository.lint().status()).isZero();
    assertThat(repository.json().get("unread").texts())
        .containsExactly(".buildkite/pipeline.yml", "compose.tmpl.yml");

    repository.write("compose.yml", "services: [");
    assertThat(repository.lint().status()).isEqualTo(2);
  }

  @Test
  void anAcceptedUnknownDestinationDoesNotExcuseANewCallThatSpellsARegistry() throws Exception {
    String start = "get() { curl \"$URL\"; }\nget";
    repository.write("a.sh", start);
    repository.lint("--write-baseline", "baseline.json");
    repository.write("a.sh", start, "URL=https://quay.io get");

    assertThat(repository.findings("--baseline", "baseline.json"))
        .containsExactly("a.sh:3 quay.io");
  }

  @Test
  void aLargeLibraryIsFollowedForAHostWithoutAScheme() throws Exception {
    repository.write(
        "library", "run() { # www.url.test", "  echo step\n".repeat(7_000) + "  \"$@\"", "}");
    repository.write(
        "a.sh",
        ". ./library",
        "run ssh bare.test",
        "run git clone git@forge.test:a",
        "run curl https://url.test");

    assertThat(repository.findings("a.sh"))
        .containsExactly("a.sh:2 bare.test", "a.sh:3 forge.test", "a.sh:4 url.test");
  }
}
