package dev.hostgate.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests with default settings but for the lists, on a machine that has hosts to reach. */
public abstract class NetworkFixture extends SandboxFixture {
  @RegisterExtension protected static final TestNetwork NETWORK = new TestNetwork();

  protected static final String LISTS =
      "'allowedDomains': ['allowed.test', 'six.test', 'silent.test', 'rebound.test',"
          + " 'in-hosts-file.test'], 'deniedDomains': ['denied.test']";

  /** Posts to the host in the file of that name. */
  private static final String LOAD =
      """
      import sys, urllib.request
      host = open(sys.argv[1]).read().strip()
      try:
          print(urllib.request.urlopen("http://" + host, data=b"secret").read().decode(), end="")
      except OSError:
          print("failed")
      """;

  @BeforeEach
  void joinNetwork() throws Exception {
    NETWORK.admit(caller);
    caller.environment.put("XDG_RUNTIME_DIR", given("mkdir -m 700 ~/run; echo ~/run").strip());
    network("");
    writeUnread("load.py", LOAD);
    for (String name : List.of("allowed", "denied", "unlisted", "six")) {
      write(name, name + ".test");
    }
  }

  /** Writes the lists, and these further members of "network". */
  protected void network(String members) throws Exception {
    settings("'network': {" + LISTS + (members.isEmpty() ? "" : ", " + members) + "}");
  }

  /** Writes a script that is too large for analysis to read. */
  protected void writeUnread(String name, String code) throws IOException {
    write(name, code + "\n".repeat(256 << 10));
  }

  protected void write(String name, String text) throws IOException {
    Files.writeString(caller.project.resolve(name), text);
  }

  /** Returns the output of a command that must succeed and get no note. */
  protected String quietly(String command) throws Exception {
    Outcome outcome = run(command);
    assertThat(outcome.err()).doesNotContain("hostgate:");
    assertThat(outcome.status()).as(outcome.toString()).isZero();
    return outcome.out();
  }
}
