package dev.hostgate.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture.Answer;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Which files are read, and what becomes of those that are odd or broken. */
class LintFilesTest {
  private Repository repository;

  @BeforeEach
  void create(@TempDir Path scratch) throws IOException {
    repository = new Repository(scratch);
  }

  @Test
  void readsOtherFilesOnlyWhenTheyAreNamed() throws Exception {
    repository.write(".gitignore", "out/");
    repository.write("out/a.sh", ". ./out/lib", "get");
    repository.write("out/lib", "get() { curl https://a.test; }");
    repository.write("README.md", "```sh", "curl https://b.test", "```");
    repository.write("ci.yml", "jobs: {a: {steps: [{run: 'curl https://c.test'}]}}");
    repository.write("plain", "curl https://d.test");
    repository.write("tool.lua", "curl https://no.test");

    assertThat(repository.findings()).isEmpty();
    assertThat(
            repository.findings("out/a.sh", "README.md", "ci.yml", "plain", "./plain", "tool.lua"))
        .containsExactly(
            "README.md:2 b.test", "ci.yml:1 c.test", "out/lib:1 a.test", "plain:1 d.test");
    assertThat(repository.lint("tool.lua").err()).contains("tool.lua is skipped");
  }

  @ParameterizedTest
  @CsvSource({"2, sha1", "3, sha1", "4, sha1", "4, sha256"})
  void aFileThatGitTracksIsNotIgnored(String version, String hash) throws Exception {
    repository.write(".gitignore", "out/", "*.sh");
    for (String name :
        List.of("a.sh", "out/deep/b.sh", "out/deep/c.sh", "out/untracked.sh", "é.sh")) {
      repository.write(name, "curl https://a.test");
    }
    repository.git("init", "--object-format=" + hash);
    repository.git("add", "-f", "*.sh", ":!out/untracked.sh");
    repository.git("update-index", "--index-version", version);
    if (version.equals("3")) {
      repository.git("update-index", "--skip-worktree", "a.sh");
    }

    assertThat(repository.findings())
        .containsExactly(
            "a.sh:1 a.test", "out/deep/b.sh:1 a.test", "out/deep/c.sh:1 a.test", "é.sh:1 a.test");
  }

  @Test
  void aBrokenFileIsNamedAndTheRestIsLinted() throws Exception {
    repository.write(".github/workflows/a.yml", "jobs:", "  a: [");
    repository.write(".github/workflows/deep.yml", "[".repeat(300) + "]".repeat(300));
    repository.write(".gitlab-ci.yml", "a: &a", "  script: [*a]");
    repository.write("Dockerfile", "FROM scratch", "RUN <<EOF", "true");
    repository.write("package.json", "{\"token\": secret}");
    try (RandomAccessFile huge =
        new RandomAccessFile(repository.write("huge.sh", "true").toFile(), "rw")) {
      huge.setLength(Workspace.MAX_FILE_BYTES + 1);
    }
    repository.write("z.sh", "curl https://a.test");

    Answer answer = repository.lint();

    assertThat(answer.err().lines())
        .containsExactly(
            "hostgate: .github/workflows/a.yml is not valid YAML at line 3, column 1",
            "hostgate: .github/workflows/deep.yml is nested more than 200 deep",
            "hostgate: .gitlab-ci.yml is nested more than 200 deep",
            "hostgate: Dockerfile has a here-document without an end at line 2",
            "hostgate: huge.sh is larger than 8 MiB",
            "hostgate: package.json is not valid JSON at line 1, column 11");
    assertThat(answer.out()).contains("z.sh:1:1: error", "6 files not linted");
    assertThat(answer.status()).isEqualTo(2);
    assertThat(repository.json().get("errors").items()).hasSize(6);
  }

  @Test
  void aNamedFileThatCannotBeReadIsAnError() throws Exception {
    String pipe = repository.root.resolve("pipe.sh").toString();
    assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();

    assertThat(repository.lint().status()).isZero();
    assertThat(repository.cli.fails("lint", "pipe.sh")).contains("pipe.sh is not a regular file");
  }

  @Test
  void aNameThatIsNotUtf8IsTheCauseGiven() throws Exception {
    ProcessBuilder write = new ProcessBuilder("bash", "-c", "echo curl a.test >$'caf\\351.sh'");
    assertThat(write.directory(repository.root.toFile()).start().waitFor()).isZero();

    assertThat(repository.lint().err()).contains(".sh has a name that is not valid UTF-8");
  }

  @Test
  void aMakefileThatEvaluatesItselfIsNamed() throws Exception {
    repository.write("Makefile", "AGAIN = $$(eval $$(AGAIN))", "$(eval $(AGAIN))");

    assertThat(repository.lint().err()).contains("Makefile gives more text to eval");
  }

  @Test
  void skipsBinaryFilesButNotAScriptWithAnArchiveInIt() throws Exception {
    repository.write("binary.sh", "\177ELF\2\1\1\0\0\0", "curl https://no.test");
    repository.write("packed.sh", "#!/bin/sh", "curl https://a.test", "exit 0", "\0\0)(\1");
    repository.write("noise.sh", "\3\4(", "\0", "curl https://no.test");
    repository.write("stray.sh", "curl https://b.test", "# \0", "curl https://c.test");

    assertThat(repository.findings())
        .containsExactly("packed.sh:2 a.test", "stray.sh:1 b.test", "stray.sh:3 c.test");
  }

  @Test
  void theAttributesThatMacOsKeepsBesideAScriptAreSkipped() throws Exception {
    repository.write("._deploy.sh", "\0\5\26\7\0\2\0\0Mac OS X");

    assertThat(repository.lint().err()).doesNotContain("._deploy.sh", "not linted");
    assertThat(repository.lint().status()).isZero();
  }

  @Test
  void aFileThatOnlySeemsToBeUtf16IsNamed() throws Exception {
    repository.write("stray.sh", "#\0", "curl https://a.test");
    assertThat(repository.lint().err()).contains("stray.sh is binary, or is not valid UTF-16LE");
  }

  @Test
  void followsLinksOnceAndOnlyWithinTheRepository() throws Exception {
    repository.write("docs/guide.md", "```sh", "curl https://a.test", "```");
    repository.write("shared/go.md", "!`curl https://b.test`");
    repository.write("../outside/a.sh", "curl https://no.test");
    repository.write("module/.git", "gitdir: ../.git/modules/module");
    repository.write("module/a.sh", "curl https://no.test");
    repository.write("a.sh", ". ./away/a.sh", ". ../outside/a.sh");
    Map<String, String> links =
        Map.of(
            "AGENTS.md", "docs/guide.md",
            "CLAUDE.md", "AGENTS.md",
            ".claude/commands", "../shared",
            "away", "../outside",
            "self.sh", "self.sh",
            "gone.sh", "absent",
            "docs/up", "..",
            "docs/across", "../shared",
            "shared/back", "../docs");
    for (Map.Entry<String, String> link : links.entrySet()) {
      Path path = repository.root.resolve(link.getKey());
      Files.createDirectories(path.getParent());
      Files.createSymbolicLink(path, Path.of(link.getValue()));
    }

    assertThat(repository.findings())
        .containsExactly("docs/guide.md:2 a.test", "shared/go.md:1 b.test");
    assertThat(repository.lint().err()).isEmpty();
  }

  @Test
  void namesMayHoldBlanksAndAccents() throws Exception {
    repository.write("my files/café's.sh", ". \"$(dirname \"$0\")/ü lib\"");
    repository.write("my files/ü lib", "curl https://a.test");
    repository.write("my files/it's/package.json", "{\"scripts\": {\"a\": \"npm install x\"}}");
    repository.write("my files/it's/.npmrc", "registry=https://b.test");

    assertThat(repository.findings())
        .containsExactly("my files/it's/package.json:1 b.test", "my files/ü lib:1 a.test");
    assertThat(repository.lint("--format", "sarif").out()).contains("my%20files/%C3%BC%20lib");
  }

  @Test
  void valuesThatDoubleDoNotFillTheMemory() throws Exception {
    StringBuilder make = new StringBuilder("V0 = x\nW0 := x\n");
    StringBuilder docker = new StringBuilder("FROM scratch\nENV V0=x\n");
    StringBuilder gitlab = new StringBuilder(".v0: &v0 [x]\n");
    for (int i = 1; i < 60; i++) {
      make.append("V%1$d = $(V%2$d)$(V%2$d)\nW%1$d := $(W%2$d)$(W%2$d)\n".formatted(i, i - 1));
      docker.append("ENV V%1$d=${V%2$d}${V%2$d}\n".formatted(i, i - 1));
      gitlab.append(".v%1$d: &v%1$d [*v%2$d, *v%2$d]\n".formatted(i, i - 1));
    }
    repository.write("Makefile", make + "all:\n\techo $(V59) $(W59); curl https://a.test");
    repository.write("Dockerfile", docker + "RUN curl https://b.test");
    repository.write(".gitlab-ci.yml", gitlab + "job: {script: *v59}");

    assertThat(repository.findings())
        .containsExactly("Dockerfile:62 b.test", "Makefile:122 a.test");
    assertThat(repository.lint().err())
        .contains(".gitlab-ci.yml has scripts that refer to each other");
  }

  /** A reader that breaks on text cut short would hide every finding of that file. */
  @ParameterizedTest
  @MethodSource("dev.hostgate.lint.LintCasesTest#cases")
  @Tag("full")
  void noDamageCausesAnInternalError(LintCasesTest.Case example) throws Exception {
    Random random = new Random(example.title().hashCode());
    for (int round = 0; round < Integer.getInteger("rounds", 8); round++) {
      for (Map.Entry<String, String> file : example.files().entrySet()) {
        StringBuilder text = new StringBuilder(file.getValue());
        for (int edit = 0; edit < 3 && !file.getKey().startsWith(".hostgate/"); edit++) {
          int at = random.nextInt(text.length() + 1);
          text.delete(at, at + random.nextInt(edit == 0 ? 40 : 3));
          text.insert(at, "\n\t\r \\\"'`$(){}<#:=".charAt(random.nextInt(17)));
        }
        repository.write(file.getKey(), text.toString().replaceAll("\\p{Cs}", ""));
      }

      Answer answer = repository.lint();

      assertThat(answer.err() + answer.out()).as("round " + round).doesNotContain("internal error");
    }
  }
}
