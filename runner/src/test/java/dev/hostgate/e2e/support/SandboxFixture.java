package dev.hostgate.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests of the real bubblewrap, for each kind of user, in folders that are not temporary to it. */
@ParameterizedClass(name = "as {0}")
@MethodSource("users")
public abstract class SandboxFixture {
  /** Defines {@code try}, which runs each argument and prints those that succeed. */
  protected static final String TRY =
      "try() { for c; do (eval \"$c\") >/dev/null 2>&1 && echo \"$c\"; done; :; }; try ";

  /** Defines {@code crash}, which kills a whole session before any of it can react. */
  protected static final String CRASH =
      """
      crash() {
        local all=($(grep -lsE "\\) . [0-9]+ [0-9]+ $1 " /proc/[0-9]*/stat | tr -cd '0-9\\n'))
        kill -STOP "${all[@]}"; kill -KILL "${all[@]}" || true
      }
      """;

  /** Starts a command that says when it is ready on descriptor 3, and waits on descriptor 4. */
  protected static final String START =
      """
      mkfifo ready go; exec 3<>ready 4<>go
      env --default-signal setsid "$HOSTGATE" run "$@" &
      read -r <&3
      """;

  @Parameter protected String user;

  protected Caller caller;
  protected Path home;

  /** /tmp is writable in the sandbox. */
  public static final class OutsideTmp implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
        throws IOException {
      return Files.createTempDirectory(Path.of("/var/tmp"), "hostgate-test");
    }
  }

  protected static List<String> users() {
    return Caller.ROOT ? List.of("root", "nobody") : List.of("this user");
  }

  @BeforeEach
  void makeCaller(@TempDir(factory = OutsideTmp.class) Path scratch) throws Exception {
    caller = new Caller(scratch);
    if (user.equals("nobody")) {
      caller.asNobody();
      // git takes a repository in another user's folder for a trap.
      Files.setAttribute(caller.project, "unix:uid", 65534);
    }
    caller.withSandbox("bwrap").environment.merge("PATH", ":/usr/bin:/bin", String::concat);
    home = Path.of(caller.environment.get("HOME"));
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      caller.environment.put("GIT_" + role + "_NAME", "test");
      caller.environment.put("GIT_" + role + "_EMAIL", "test@example.test");
    }
  }

  /** Runs a script outside the sandbox, and returns its output. It must succeed. */
  protected String given(String script, String... arguments) throws Exception {
    Outcome outcome = caller.script("set -e\n" + script, arguments);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out();
  }

  /** Writes the user's settings, given the members of "sandbox" with ' for each quote. */
  protected void settings(String members) throws Exception {
    given(
        "mkdir -p ~/.config/hostgate; echo \"$1\" >~/.config/hostgate/settings.json",
        "{\"sandbox\": {" + members.replace('\'', '"') + "}}");
  }

  protected Outcome run(String command) throws Exception {
    return caller.hostgate("run", command);
  }

  /** Returns those of the commands that succeed in one sandbox started in the folder. */
  protected List<String> succeeding(Path folder, List<String> commands) throws Exception {
    StringBuilder script = new StringBuilder(TRY);
    commands.forEach(command -> script.append(" '").append(command).append('\''));
    Outcome outcome = caller.hostgate("run", "--cwd", folder.toString(), script.toString());
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out().lines().toList();
  }

  protected void assertOnly(Path folder, List<String> allowed, List<String> blocked)
      throws Exception {
    List<String> all = Stream.concat(blocked.stream(), allowed.stream()).toList();
    assertThat(succeeding(folder, all)).isEqualTo(allowed);
  }

  /** Splits text into lines, and lines at " ; ". */
  protected static List<String> each(String text) {
    return List.of(text.strip().split(" ; |\n"));
  }
}
