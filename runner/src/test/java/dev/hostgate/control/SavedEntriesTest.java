package dev.hostgate.control;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.settings.SettingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedEntriesTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--forever", "--project"})
  void aLastingGrantOutlivesTheSessionAndKeepsTheDefaultPreset(String term) throws Exception {
    cli.does("net", "allow", "a.test", term);
    cli.does("net", "allow", "A.test", "b.test", term);
    cli.does("net", "reset");
    assertThat(cli.policyContext().settings().items(SettingKey.ALLOWED_DOMAINS))
        .extracting("text")
        .containsExactly("a.test", "b.test");
    assertThat(cli.decision("b.test")).isEqualTo("on");
    assertThat(cli.decision("github.com")).isEqualTo("on");
    cli.cwd = cli.root;
    assertThat(cli.decision("a.test")).isEqualTo(term.equals("--forever") ? "on" : "off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--forever", "--project"})
  void itDoesNotBringBackADefaultPresetThatWasEnded(String term) throws Exception {
    CliFixture.settings(cli.userFile, "'network': {'allowedDomains': []}");
    cli.does("net", "allow", "a.test", term);
    assertThat(cli.decision("a.test")).isEqualTo("on");
    assertThat(cli.decision("github.com")).isEqualTo("off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--forever", "--project"})
  void aDenyCanLastToo(String term) throws Exception {
    cli.does("net", "deny", "github.com", term);
    cli.does("net", "reset");
    assertThat(cli.decision("github.com")).isEqualTo("refused");
    assertThat(cli.policyContext().impliesDefaultPreset()).isTrue();
    assertThat(cli.fails("net", "allow", "github.com")).contains("remove github.com from ");
  }

  @Test
  void anEditKeepsTheLinkTheModeAndAllThatWasWritten() throws Exception {
    String text = "// mine\r\n{\"theme\": 1, \"sandbox\": {\"network\": {\"presets\": []%s}}}\r\n";
    Path real = Files.createDirectory(cli.root.resolve("dotfiles")).resolve("hostgate.json");
    Files.writeString(real, text.formatted(""), UTF_16);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Files.createDirectories(cli.userFile.getParent());
    Files.createSymbolicLink(cli.userFile, real);

    cli.does("net", "allow", "a.test", "--forever");

    assertThat(cli.userFile).isSymbolicLink();
    assertThat(real)
        .hasBinaryContent(text.formatted(", \"allowedDomains\": [\"a.test\"]").getBytes(UTF_16));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(real.getParent().toFile().list()).containsExactly("hostgate.json");
  }

  @Test
  void aBrokenFileIsLeftAlone() throws Exception {
    String broken = Files.readString(CliFixture.settings(cli.userFile, "'network': {"));
    assertThat(cli.fails("net", "allow", "a.test", "--forever")).contains("broken JSON");
    assertThat(cli.userFile).hasContent(broken);
  }

  @Test
  void aProjectGrantTrustsNothingElse() throws Exception {
    String theirs = "'network': {'allowedDomains': ['theirs.test']}";
    String before = Files.readString(CliFixture.settings(cli.projectFile, theirs));
    assertThat(cli.does("net", "allow", "a.test", "--project")).contains("settings.local.json");
    assertThat(cli.projectFile).hasContent(before);
    cli.does("net", "deny", "b.test", "--project");
    assertThat(cli.decision("a.test")).isEqualTo("on");
    assertThat(cli.decision("theirs.test")).isEqualTo("off");

    CliFixture.settings(cli.hostgatePaths().localFile(), theirs);
    assertThat(cli.fails("net", "allow", "c.test", "--project")).contains("hostgate trust");
    assertThat(cli.decision("theirs.test")).isEqualTo("off");
  }

  @Test
  void aTrustedFileStaysTrustedThroughOnesOwnEdits() throws Exception {
    CliFixture.settings(cli.projectFile, "'network': {'allowedDomains': ['team.test']}");
    cli.does("trust");
    cli.does("net", "allow", "a.test", "--project");
    cli.does("net", "deny", "b.test", "--project");
    assertThat(cli.decision("team.test")).isEqualTo("on");
    assertThat(cli.decision("a.test")).isEqualTo("on");
    assertThat(cli.projectFile.getParent().toFile().list()).containsExactly("settings.json");
  }

  @Test
  void aProjectsLinkIsNotFollowedOutOfIt() throws Exception {
    Path other = Files.writeString(cli.root.resolve("other.json"), "{}");
    Files.createDirectory(cli.projectFile.getParent());
    Files.createSymbolicLink(cli.projectFile, other);
    assertThat(cli.fails("net", "allow", "a.test", "--project"))
        .contains("link out of the project");
    assertThat(other).hasContent("{}");
  }

  @Test
  void threadsThatWriteAtOnceLoseNothingAndAReaderNeverSeesHalfAFile() throws Exception {
    List<Callable<String>> calls = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      String host = "h" + i + ".test";
      calls.add(() -> cli.does("net", "allow", host));
      calls.add(() -> cli.does("net", "allow", host, "--forever"));
      calls.add(() -> cli.does("net", "allow", host, "--project"));
      calls.add(() -> cli.does("net", "status"));
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<String> call : threads.invokeAll(calls)) {
        call.get();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(cli.policyContext().settings().items(SettingKey.ALLOWED_DOMAINS)).hasSize(30);
  }
}
