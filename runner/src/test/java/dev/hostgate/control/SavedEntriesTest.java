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
  private CliFixture desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new CliFixture(scratch);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--forever", "--project"})
  void aLastingGrantOutlivesTheSessionAndKeepsTheDefaultPreset(String term) throws Exception {
    desk.does("net", "allow", "a.test", term);
    desk.does("net", "allow", "A.test", "b.test", term);
    desk.does("net", "reset");
    assertThat(desk.policyContext().settings().items(SettingKey.ALLOWED_DOMAINS))
        .extracting("text")
        .containsExactly("a.test", "b.test");
    assertThat(desk.decision("b.test")).isEqualTo("on");
    assertThat(desk.decision("github.com")).isEqualTo("on");
    desk.cwd = desk.root;
    assertThat(desk.decision("a.test")).isEqualTo(term.equals("--forever") ? "on" : "off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--forever", "--project"})
  void itDoesNotBringBackADefaultPresetThatWasEnded(String term) throws Exception {
    CliFixture.settings(desk.userFile, "'network': {'allowedDomains': []}");
    desk.does("net", "allow", "a.test", term);
    assertThat(desk.decision("a.test")).isEqualTo("on");
    assertThat(desk.decision("github.com")).isEqualTo("off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--forever", "--project"})
  void aDenyCanLastToo(String term) throws Exception {
    desk.does("net", "deny", "github.com", term);
    desk.does("net", "reset");
    assertThat(desk.decision("github.com")).isEqualTo("refused");
    assertThat(desk.policyContext().impliesDefaultPreset()).isTrue();
    assertThat(desk.fails("net", "allow", "github.com")).contains("remove github.com from ");
  }

  @Test
  void anEditKeepsTheLinkTheModeAndAllThatWasWritten() throws Exception {
    String text = "// mine\r\n{\"theme\": 1, \"sandbox\": {\"network\": {\"presets\": []%s}}}\r\n";
    Path real = Files.createDirectory(desk.root.resolve("dotfiles")).resolve("hostgate.json");
    Files.writeString(real, text.formatted(""), UTF_16);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Files.createDirectories(desk.userFile.getParent());
    Files.createSymbolicLink(desk.userFile, real);

    desk.does("net", "allow", "a.test", "--forever");

    assertThat(desk.userFile).isSymbolicLink();
    assertThat(real)
        .hasBinaryContent(text.formatted(", \"allowedDomains\": [\"a.test\"]").getBytes(UTF_16));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(real.getParent().toFile().list()).containsExactly("hostgate.json");
  }

  @Test
  void aBrokenFileIsLeftAlone() throws Exception {
    String broken = Files.readString(CliFixture.settings(desk.userFile, "'network': {"));
    assertThat(desk.fails("net", "allow", "a.test", "--forever")).contains("broken JSON");
    assertThat(desk.userFile).hasContent(broken);
  }

  @Test
  void aProjectGrantTrustsNothingElse() throws Exception {
    String theirs = "'network': {'allowedDomains': ['theirs.test']}";
    String before = Files.readString(CliFixture.settings(desk.projectFile, theirs));
    assertThat(desk.does("net", "allow", "a.test", "--project")).contains("settings.local.json");
    assertThat(desk.projectFile).hasContent(before);
    desk.does("net", "deny", "b.test", "--project");
    assertThat(desk.decision("a.test")).isEqualTo("on");
    assertThat(desk.decision("theirs.test")).isEqualTo("off");

    CliFixture.settings(desk.hostgatePaths().localFile(), theirs);
    assertThat(desk.fails("net", "allow", "c.test", "--project")).contains("hostgate trust");
    assertThat(desk.decision("theirs.test")).isEqualTo("off");
  }

  @Test
  void aTrustedFileStaysTrustedThroughOnesOwnEdits() throws Exception {
    CliFixture.settings(desk.projectFile, "'network': {'allowedDomains': ['team.test']}");
    desk.does("trust");
    desk.does("net", "allow", "a.test", "--project");
    desk.does("net", "deny", "b.test", "--project");
    assertThat(desk.decision("team.test")).isEqualTo("on");
    assertThat(desk.decision("a.test")).isEqualTo("on");
    assertThat(desk.projectFile.getParent().toFile().list()).containsExactly("settings.json");
  }

  @Test
  void aProjectsLinkIsNotFollowedOutOfIt() throws Exception {
    Path other = Files.writeString(desk.root.resolve("other.json"), "{}");
    Files.createDirectory(desk.projectFile.getParent());
    Files.createSymbolicLink(desk.projectFile, other);
    assertThat(desk.fails("net", "allow", "a.test", "--project"))
        .contains("link out of the project");
    assertThat(other).hasContent("{}");
  }

  @Test
  void threadsThatWriteAtOnceLoseNothingAndAReaderNeverSeesHalfAFile() throws Exception {
    List<Callable<String>> calls = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      String host = "h" + i + ".test";
      calls.add(() -> desk.does("net", "allow", host));
      calls.add(() -> desk.does("net", "allow", host, "--forever"));
      calls.add(() -> desk.does("net", "allow", host, "--project"));
      calls.add(() -> desk.does("net", "status"));
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<String> call : threads.invokeAll(calls)) {
        call.get();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(desk.policyContext().settings().items(SettingKey.ALLOWED_DOMAINS)).hasSize(30);
  }
}
