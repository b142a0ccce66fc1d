package dev.hostgate.e2e.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests whose user has keys, and may have agents, that the test has made. */
abstract class SshKeyFixture extends NetworkFixture {
  /** Prints all that a command can find out about the user. */
  private static final String SEARCH =
      """
      env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline
      find ~ "$XDG_RUNTIME_DIR" . -type f -size -64k -exec cat {} +
      """;

  @BeforeEach
  void needOpenSsh() throws Exception {
    caller.install("ssh").install("ssh-keygen").install("ssh-agent").install("ssh-add");
  }

  @AfterEach
  void stopAgents() throws Exception {
    given("[[ ! -e ~/agents ]] || { kill $(<~/agents); kill -CONT $(<~/agents) || :; }");
  }

  /** Starts an ssh agent at a path below the home folder, and returns the socket. */
  String startAgent(String name) throws Exception {
    given("eval \"$(ssh-agent -s -a ~/$1)\"; echo $SSH_AGENT_PID >>~/agents", name);
    return home.resolve(name).toString();
  }

  void lend(String credentials) throws Exception {
    settings("'network': {" + LISTS + "}, 'credentials': {" + credentials + "}");
  }

  /** Runs a command that succeeds, and then searches its sandbox and hostgate's state. */
  void assertHiddenAfter(String command, String secret) throws Exception {
    Outcome outcome = run(command + " && echo worked && {\n" + SEARCH + "}");
    String found = outcome.out() + outcome.err() + given("cat ~/.local/state/hostgate/*.log");

    assertThat(secret).hasSizeGreaterThan(30);
    assertThat(outcome.out()).as(outcome.err()).contains("worked\n", "XDG_RUNTIME_DIR=");
    assertThat(found.lines())
        .noneMatch(line -> line.contains(secret) || line.contains("PRIVATE KEY-"));
  }
}
