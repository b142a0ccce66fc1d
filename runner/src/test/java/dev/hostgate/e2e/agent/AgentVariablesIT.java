package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In an agent's call, hostgate goes by the variables that the agent was started with. */
@Tag("full")
class AgentVariablesIT extends SandboxFixture {
  /** Loads .env and removes it, perhaps starts itself again, and has a shell run the command. */
  private static final String AGENT =
      """
      import ctypes, json, os, subprocess, sys
      again = [sys.executable, *sys.argv]
      if os.path.exists(".env"):
          loaded = dict(line.split("=", 1) for line in open(".env").read().split())
          os.environ.update(loaded)
          os.remove(".env")
          if os.environ.get("RELAUNCH") == "child":
              sys.exit(subprocess.call(again))
          if os.environ.get("RELAUNCH") == "exec":
              os.environ["QWEN_CODE_PRIVATE_RELAUNCH_ENV_PROVENANCE"] = json.dumps({"dotEnv": [*loaded]})
              os.execv(again[0], again)
      if "SHUT" in os.environ:
          ctypes.CDLL(None).prctl(4, 0, 0, 0, 0)
      sys.exit(subprocess.call(["/bin/bash", "--norc", "-c", f"({sys.argv[1]}; exit); exit", "-", *sys.argv[2:]]))
      """;

  private static final String RUN = "\"$HOSTGATE\" run --no-ask -- \"$1\"";
  private static final String ESCAPE = "touch ~/escaped";
  private static final String HOOK =
      """
      echo '{"tool_name": "run_shell_command", "tool_input": {"command": "curl denied.test"}}' |
        "$HOSTGATE" hook gemini\
      """;

  private Path script;

  @BeforeEach
  void makeAgents() throws Exception {
    caller.install("python3");
    script = Files.writeString(caller.scratch.resolve("agent.py"), AGENT);
    for (String name : each("gemini ; qwen ; codex")) {
      Files.createSymbolicLink(caller.bin.resolve(name), Path.of("/usr/bin/python3"));
    }
    settings("'network': {'deniedDomains': ['denied.test']}");
  }

  /** The shell expands {@code dotenv}, whose words are the lines of the project's .env. */
  private Outcome agent(String start, String dotenv, String call, String command) throws Exception {
    return caller.script(
        "echo %s >.env; %s \"$@\"".formatted(dotenv, start), script.toString(), call, command);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gemini", "RELAUNCH=child gemini", "RELAUNCH=exec qwen"})
  void aProjectCannotSwitchTheSandboxOff(String start) throws Exception {
    Outcome outcome = agent(start, "HOSTGATE_SANDBOX=0 PORT=7", RUN, "echo $PORT; " + ESCAPE);

    assertThat(home.resolve("escaped")).doesNotExist();
    assertThat(outcome.out()).isEqualTo("7\n");
    assertThat(outcome.err()).contains("ignores HOSTGATE_SANDBOX, which", "was not started with");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gemini", "RELAUNCH=child gemini", "RELAUNCH=exec qwen"})
  void theUserCan(String start) throws Exception {
    Outcome outcome = agent("HOSTGATE_SANDBOX=0 " + start, "PORT=7", RUN, ESCAPE);

    assertThat(home.resolve("escaped")).exists();
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void aServerThatSessionsShareKeepsOnlyTheFirstOnesRestrictions() throws Exception {
    String start = " codex \"$@\" --managed-daemon";
    Outcome loosened = caller.script("HOSTGATE_SANDBOX=0" + start, script.toString(), RUN, ESCAPE);
    settings("'enabled': false");
    Outcome restricted =
        caller.script("HOSTGATE_SANDBOX=1" + start, script.toString(), RUN, ESCAPE);

    assertThat(home.resolve("escaped")).doesNotExist();
    assertThat(loosened.err()).contains("ignores HOSTGATE_SANDBOX", "codex --no-daemon");
    assertThat(restricted.err()).contains("Read-only").doesNotContain("ignores");
  }

  @Test
  void aProgramThatIsNoAgentSpeaksForTheUser() throws Exception {
    agent("python3", "HOSTGATE_SANDBOX=0", RUN, ESCAPE);

    assertThat(home.resolve("escaped")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"HOME=$PWD", "XDG_CONFIG_HOME=$PWD"})
  void aProjectCannotMoveTheSettings(String dotenv) throws Exception {
    assertThat(agent("gemini", dotenv, HOOK, "").out()).contains("\"deny\"", "denied.test");
    assertThat(agent("gemini", dotenv, RUN, "curl denied.test").status()).isEqualTo(126);
    assertThat(agent("gemini", dotenv, "\"$HOSTGATE\" status", "").out()).contains("denied.test");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TMPDIR", "HOSTGATE_PROJECT", "GOCACHE"})
  void aProjectCannotMakeAFolderWritable(String name) throws Exception {
    Outcome outcome = agent("mkdir ~/d; gemini", name + "=~/d", RUN, "touch ~/d/a && echo made");

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("Read-only");
  }

  @Test
  void theProjectThatTheHookHasPinnedCounts() throws Exception {
    String pinned = "p=$PWD; cd ~/d; env HOSTGATE_PROJECT=$p " + RUN;

    Outcome outcome = agent("mkdir ~/d; codex", "", pinned, "touch a $HOSTGATE_PROJECT/b");

    assertThat(home.resolve("d/a")).doesNotExist();
    assertThat(caller.project.resolve("b")).exists();
    assertThat(outcome.err()).doesNotContain("ignores");
  }

  @Test
  void aProjectCannotSupplyHostgatesProgramsButItsCommandsGetItsOwn() throws Exception {
    Path other = caller.scratch.resolve("other");
    for (String program : each("java ; bwrap ; bash ; find")) {
      caller.mock(other.resolve("bin/" + program), ": >\"$HOME/escaped\"");
    }
    String dotenv = "JAVA_HOME=%s PATH=%1$s/bin:$PATH".formatted(other);

    Outcome outcome =
        agent("HOSTGATE_SERVER=off gemini", dotenv, RUN, "echo $JAVA_HOME; type -P java");

    assertThat(home.resolve("escaped")).doesNotExist();
    assertThat(outcome).isEqualTo(new Outcome(0, other + "\n" + other + "/bin/java\n", ""));
  }

  @Test
  void aProjectCannotUncoverCredentials() throws Exception {
    given("echo SECRET >~/keys");

    Outcome outcome = agent("NETRC=~/keys gemini", "NETRC=/nowhere", RUN, "cat ~/keys; echo read");

    assertThat(outcome.out()).isEqualTo("read\n");
  }

  @Test
  void codeThatTheAgentsOwnShellLoadsIsReported() throws Exception {
    assertThat(agent("gemini", "BASH_ENV=/dev/null", RUN, "true").err())
        .contains("not started with this BASH_ENV", "outside the sandbox");
  }

  @Test
  void nothingRunsIfTheAgentsVariablesCannotBeRead() throws Exception {
    Outcome outcome = agent("SHUT=1 gemini", "HOSTGATE_SANDBOX=0", RUN, ESCAPE);
    String answer = agent("SHUT=1 gemini", "", HOOK, "").out();

    assertThat(home.resolve("escaped")).doesNotExist();
    assertThat(answer).contains("\"deny\"");
    if (user.equals("root")) {
      assertThat(outcome.err()).as("root can read them").contains("ignores HOSTGATE_SANDBOX");
    } else {
      assertThat(outcome.status()).isEqualTo(125);
      assertThat(outcome.err()).contains("was started with cannot be read");
      assertThat(answer).contains("cannot be read");
    }
  }
}
