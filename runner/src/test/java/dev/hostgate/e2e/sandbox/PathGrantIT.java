package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@code hostgate path allow} opens in the real sandbox. */
@Tag("full")
class PathGrantIT extends SandboxFixture {
  @BeforeEach
  void keepTheSessionApart() {
    caller.environment.put("XDG_RUNTIME_DIR", home + "/run");
  }

  private String allow(String arguments) throws Exception {
    return given("\"$HOSTGATE\" path allow " + arguments);
  }

  @Test
  void aGrantOpensOnlyItsPathUntilTheSessionEnds() throws Exception {
    given("mkdir ~/out ~/other");
    assertOnly(caller.project, List.of(), each("touch ~/out/a"));

    assertThat(allow("../home/out ~/new"))
        .isEqualTo("Allowed writing %s/out, %s/new for this session.\n", home, home);
    assertOnly(caller.project, each("touch ~/out/a ; mkdir -p ~/new/b"), each("touch ~/other/a"));
    assertThat(home.resolve("out/a")).exists();
    assertThat(given("\"$HOSTGATE\" status --verbose")).containsPattern(home + "/out +session\n");

    given("\"$HOSTGATE\" net reset");
    assertOnly(caller.project, List.of(), each("touch ~/out/b"));
  }

  @Test
  void aLastingGrantOutlivesTheSession() throws Exception {
    given("mkdir ~/out");
    allow("--forever ~/out");
    given("\"$HOSTGATE\" net reset");

    assertOnly(caller.project, each("touch ~/out/a"), each("touch ~/a"));
  }

  @Test
  void aHiddenPathIsOpenedForReadingOrForBoth() throws Exception {
    given(
        "mkdir ~/.aws ~/diary; for f in .aws/a .aws/b diary/a .npmrc; do echo _auth=x >~/$f; done");
    settings("'filesystem': {'denyRead': ['~/diary']}");

    allow("--read ~/.aws/a");
    assertThat(allow("~/diary ~/.npmrc"))
        .contains("Also allowed reading " + home + "/diary", "reading " + home + "/.npmrc");

    assertOnly(
        caller.project,
        each(
            "grep =x ~/.aws/a ; grep =x ~/diary/a ; touch ~/diary/b ; grep =x ~/.npmrc ; echo >>~/.npmrc"),
        each("grep =x ~/.aws/b ; echo >>~/.aws/a"));
  }

  @Test
  void aNameIsNeverAGlob() throws Exception {
    given("mkdir ~/'a*' ~/ab ~/i ~/c ~/'c '");
    allow("~/'a*' ~/'c '");
    allow("--forever ~/'[id]'");

    assertOnly(
        caller.project,
        each("touch ~/\"a*\"/f ; touch ~/\"c \"/f ; mkdir -p ~/\"[id]\"/f"),
        each("touch ~/ab/f ; touch ~/i/f ; touch ~/c/f"));
  }

  @Test
  void aSandboxedCommandCannotGrant() throws Exception {
    given("mkdir ~/out");

    Outcome outcome = run("\"" + caller.launcher() + "\" path allow ~/out");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("a person must run it outside");
    assertOnly(caller.project, List.of(), each("touch ~/out/a"));
  }
}
