package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.state.RequestInbox;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private Path request() throws Exception {
    cli.does("net", "request", "A.test:443", "--reason", "the tests fetch a schema");
    return RequestInbox.read(cli.hostgatePaths()).storedRequests().get(0).file();
  }

  private int waiting() throws Exception {
    return RequestInbox.read(cli.hostgatePaths()).storedRequests().size();
  }

  @ParameterizedTest
  @CsvSource({
    "s, on, off, 0",
    "' Yes ', on, off, 0",
    "forever, on, on, 0",
    "r, off, off, 0",
    "'', off, off, 1",
    "once, off, off, 1",
    "sure, off, off, 1"
  })
  void aRequestGrantsNothingUntilItIsApproved(String answer, String now, String later, int left)
      throws Exception {
    request();
    request();
    assertThat(cli.decision("a.test")).isEqualTo("off");
    assertThat(cli.typing(answer + "\r\n", "net", "review").out())
        .contains("Request 1 of 1", "the tests fetch a schema", "Allow: a.test:443");
    assertThat(cli.decision("a.test")).isEqualTo(now);
    assertThat(waiting()).isEqualTo(left);
    cli.does("net", "reset");
    assertThat(cli.decision("a.test")).isEqualTo(later);
    assertThat(waiting()).isZero();
  }

  @Test
  void withoutAnswersAReviewOnlyLists() throws Exception {
    request();
    cli.does("net", "request", "--command", "./deploy");
    assertThat(cli.does("net", "review")).contains("a.test:443", "./deploy");
    assertThat(waiting()).isEqualTo(2);
  }

  @Test
  void aCommandIsShownInFullAndGrantedExactly() throws Exception {
    String command = "curl -H \"Authorization: Bearer $(./pick)\" \"$(./url)\"\r\033[2Kls";
    cli.does("net", "request", "--command", command, "--reason", "x\n  Allow: a.test");
    assertThat(cli.typing("o\n", "net", "review").out())
        .contains("Bearer $(./pick)\" \"$(./url)\"\\r\\x1b[2Kls'", "says: x Allow: a.test\n")
        .doesNotContain("\033", "\r");
    assertThat(CommandVerdicts.check(cli.policyContext(), command).decision().label())
        .isEqualTo("on");
    assertThat(CommandVerdicts.check(cli.policyContext(), command + " ").decision().label())
        .isEqualTo("off");
    cli.cwd = Files.createDirectory(cli.project.resolve("src"));
    assertThat(CommandVerdicts.check(cli.policyContext(), command).decision().label())
        .isEqualTo("off");
  }

  @Test
  void noApprovalLiftsADeny() throws Exception {
    cli.does("net", "deny", "a.test");
    request();
    cli.does("net", "request", "--command", "curl https://a.test");
    assertThat(cli.typing("y\ny\n", "net", "review").err()).contains("a.test is denied");
    assertThat(cli.policyContext().onceGrants()).hasSize(1);
    assertThat(cli.decision("a.test")).isEqualTo("refused");
  }

  @Test
  void whatIsGrantedIsWhatWasShown() throws Exception {
    Path file = request();
    String swapped = Files.readString(file).replace("a.test", "other.test");
    cli.reading(new SlowAnswer("s\n", () -> Files.writeString(file, swapped)), "net", "review");
    assertThat(cli.policyContext().settings().session().allowed()).containsExactly("a.test:443");
  }

  @Test
  void anotherSessionsRequestIsOnlyPointedTo() throws Exception {
    cli.environment.put("HOSTGATE_SESSION", "agent 1");
    request();
    cli.environment.remove("HOSTGATE_SESSION");
    assertThat(cli.typing("s\n", "net", "review").out())
        .contains("No request is waiting", "HOSTGATE_SESSION='agent 1' hostgate net review");
    assertThat(cli.decision("a.test")).isEqualTo("off");
    assertThat(waiting()).isEqualTo(1);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void whatIsNotARequestIsNeitherFollowedNorWaitedFor() throws Exception {
    Path good = request();
    String text = Files.readString(good);
    Path inbox = good.getParent();
    Path outside = Files.writeString(cli.root.resolve("outside.json"), text.replace("a.t", "b.t"));
    Files.createSymbolicLink(inbox.resolve("link.json"), outside);
    Files.createSymbolicLink(inbox.resolve("project.json"), cli.project);
    assertThat(new ProcessBuilder("mkfifo", inbox + "/fifo.json").start().waitFor()).isZero();
    try (RandomAccessFile huge = new RandomAccessFile(inbox + "/huge.json", "rw")) {
      huge.setLength(1L << 32);
    }
    Files.writeString(inbox.resolve("deep.json"), "[".repeat(50_000));
    Files.writeString(inbox.resolve("star.json"), text.replace("a.test:443", "*"));
    Files.writeString(
        inbox.resolve("both.json"), text.replace("\"command\":\"", "\"command\":\"x"));
    Files.writeString(inbox.resolve("newer.json"), text.replace("\"version\":1", "\"version\":2"));
    Files.createDirectories(inbox.resolve("folder.json/inner"));

    assertThat(cli.typing("s\n".repeat(10), "net", "review").out())
        .contains("Request 1 of 1", "not requests: 8", "Folders were left");
    assertThat(cli.policyContext().settings().session().allowed()).containsExactly("a.test:443");
    assertThat(outside).exists();
    assertThat(cli.project.resolve(".git")).exists();
  }

  @Test
  void aFloodIsBoundedAndCanBeCleared() throws Exception {
    Path good = request();
    for (int i = 0; i < 300; i++) {
      Files.copy(good, good.resolveSibling(i + ".json"));
    }
    assertThat(cli.fails("net", "request", "b.test", "--reason", "x")).contains("waiting already");
    assertThat(cli.does("net", "review")).contains("Request 200 of 200", "review --clear");
    assertThat(cli.does("net", "review", "--clear")).contains("301");
    assertThat(good.getParent()).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "a.test, needs a --reason",
    "--reason x, either hosts or a --command",
    "a.test --command x --reason x, either hosts or a --command",
    "* --reason x, names its hosts",
    "*.com --reason x, covers every domain",
    "--command LONG, longer than 2000"
  })
  void aBadRequestNamesItsFault(String arguments, String cause) throws Exception {
    String line = "net request " + arguments.replace("LONG", "x".repeat(2001));
    assertThat(cli.fails(line.split(" "))).contains(cause);
    assertThat(waiting()).isZero();
  }
}
