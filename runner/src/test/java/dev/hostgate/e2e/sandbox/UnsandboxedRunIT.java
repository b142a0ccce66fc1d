package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a command runs outside the sandbox, and when a sandbox program is not believed. */
class UnsandboxedRunIT {
  private Caller caller;
  private Path outside;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap");
    outside = Path.of(caller.environment.get("HOME"), "outside");
    caller.mock(caller.bin.resolve("deploy"), "touch " + outside);
  }

  private Outcome run(String settings, String... arguments) throws Exception {
    Path file = caller.scratch.resolve("settings.json");
    Files.writeString(file, "{\"sandbox\": {" + settings.replace('\'', '"') + "}}");
    return caller.script("\"$HOSTGATE\" run --settings " + file + " \"$@\"", arguments);
  }

  @Test
  void anExcludedCommandLeavesOnlyInHarmlessCompany() throws Exception {
    String excluded = "'excludedCommands': ['deploy *']";

    assertThat(run(excluded, "deploy now; touch a").err()).contains("touch is not excluded");
    assertThat(outside).doesNotExist();
    assertThat(run(excluded, "cd . && deploy now && echo done").out()).isEqualTo("done\n");
    assertThat(outside).exists();
  }

  @Test
  void unsandboxedNeedsItsSetting() throws Exception {
    assertThat(run("", "--unsandboxed", "deploy").err()).contains("--unsandboxed is ignored");
    assertThat(outside).doesNotExist();
    assertThat(run("'allowUnsandboxedCommands': true", "--unsandboxed", "deploy").err()).isEmpty();
    assertThat(outside).exists();
  }

  @Test
  void aDeniedHostIsRefusedHoweverTheCommandWouldLeave() throws Exception {
    String denied = ", 'network': {'deniedDomains': ['a.test']}";
    for (String way :
        new String[] {
          "'excludedCommands': ['deploy *']", "'allowUnsandboxedCommands': true", "'enabled': false"
        }) {
      assertThat(run(way + denied, "--unsandboxed", "deploy https://a.test").status())
          .isEqualTo(126);
    }
    assertThat(outside).doesNotExist();
  }

  @Test
  void aProgramThatIsolatesNothingIsNotBelieved() throws Exception {
    Path real = caller.bin.resolve("bwrap").toRealPath();
    Path named = caller.scratch.resolve("named");
    String setting = "'bwrapPath': '" + named + "'";

    caller.mock(named, "while [[ $1 != -- ]]; do shift; done; shift; exec \"$@\"");
    assertThat(run(setting, "deploy").err()).contains("not run", "let a connection through");
    caller.mock(named, "exec " + real + " \"${@/#--ro-bind/--bind}\"");
    assertThat(run(setting, "deploy").err()).contains("not run", "let a write through");
    caller.mock(named, "exit 0");
    assertThat(run(setting, "deploy").err()).contains("not run", "it ran nothing");
    assertThat(outside).doesNotExist();
    caller.mock(named, "exec " + real + " \"$@\"");
    assertThat(run(setting, "echo ran")).isEqualTo(new Outcome(0, "ran\n", ""));
  }

  @Test
  void failIfUnavailableAcceptsOnlyTheFullSandbox() throws Exception {
    Files.delete(caller.withSandbox("unshare").bin.resolve("bwrap"));

    for (String network : new String[] {"0", "1"}) {
      caller.environment.put("HOSTGATE_NET", network);
      Outcome outcome = run("'failIfUnavailable': true", "deploy");
      assertThat(outcome.err()).contains("failIfUnavailable", "apt-get install bubblewrap");
      assertThat(outcome.status()).isEqualTo(125);
    }
    assertThat(outside).doesNotExist();
  }
}
