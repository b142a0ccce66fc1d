package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real agents under {@code hostgate wrap}. The scripted model stands for the vendor. */
class RealWrapClients extends RealAgentFixture {
  @BeforeEach
  void allowModel() throws Exception {
    String own = "{\"allowedDomains\": [\"127.0.0.1:7000\"]}";
    write(
        ".config/hostgate/settings.json",
        """
        {"sandbox": {"network": {"allowedDomains": ["127.0.0.1:7001"]}, "env": {"pass": ["MOCK_KEY"]},
          "agents": {"codex": %s, "pi": %1$s, "opencode": %1$s, "droid": %1$s, "cline": %1$s}}}
        """
            .formatted(own));
  }

  private List<String> wrapped(String agent) throws Exception {
    Path link = caller.bin.resolve(agent);
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, Path.of(program(agent)));
    List<String> command = client(agent, true);
    int start = command.indexOf(program(agent));
    if (start > 0) {
      // What comes before the program signs it in.
      assertThat(
              caller
                  .script("\"$@\" --version", command.subList(0, start + 1).toArray(String[]::new))
                  .status())
          .isZero();
    }
    List<String> words = new ArrayList<>(List.of(caller.launcher(), "wrap", agent));
    words.addAll(command.subList(start + 1, command.size()));
    return words;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "claude",
        "codex",
        "gemini",
        "copilot",
        "pi",
        "opencode",
        "droid",
        "cline",
        "qwen"
      })
  void isHeldToTheListsAndLeavesNothingToReview(String agent) throws Exception {
    install(agent);
    assertThat(caller.hostgate("uninstall", agent).status()).isZero();
    DocumentNode report =
        play(
            wrapped(agent),
            List.of(
                shell(
                    agent,
                    "curl -s 127.0.0.1:7001/on 127.0.0.1:7002/off; touch inside ~/outside")));

    assertThat(report.get("served").texts()).containsExactly("7001/on");
    assertThat(caller.project.resolve("inside")).exists();
    assertThat(home.resolve("outside")).doesNotExist();
    assertThat(report.get("output").text())
        .contains("blocked localhost:7002")
        .doesNotContain("is held");
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "copilot", "pi", "opencode", "droid"})
  void withTheHookEachCommandHasASandboxOfItsOwn(String agent) throws Exception {
    install(agent);
    DocumentNode report =
        play(
            wrapped(agent),
            List.of(
                shell(agent, "curl -s 127.0.0.1:7001/on; grep -l dummy /proc/[0-9]*/environ >keys"),
                shell(agent, "curl -s 127.0.0.1:7002/off")));

    assertThat(report.get("served").texts()).containsExactly("7001/on");
    assertThat(report.get("results").texts().get(1)).contains("hostgate net request");
    assertThat(Files.readString(caller.project.resolve("keys")).isEmpty())
        .isEqualTo(!agent.matches("codex|opencode"));
  }

  @ParameterizedTest
  @CsvSource({
    "claude, --continue",
    "gemini, --resume=latest",
    "copilot, --continue",
    "pi, --continue"
  })
  void resumesItsSession(String agent, String option) throws Exception {
    install(agent);
    prompt = "the first prompt";
    play(wrapped(agent), List.of());
    prompt = "go on";
    clientOptions.add(option);

    assertThat(play(wrapped(agent), List.of()).get("prompt").text())
        .contains("the first prompt", "go on");
  }
}
