package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.SandboxFixture;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The paths that a nested project denies, as a command that starts above it finds them. */
@Tag("full")
class NestedProjectsIT extends SandboxFixture {
  private void nest(String folder) throws Exception {
    given(
        """
        git init -q; mkdir -p "$1/.hostgate"; echo "grep secret $1/key" >peek.sh; cd "$1"
        echo secret | tee key >open; touch frozen
        echo '{"sandbox": {"filesystem": {"denyRead": ["key"], "denyWrite": ["frozen"]}}}' \\
          >.hostgate/settings.json
        """,
        folder);
  }

  @Test
  void theyHoldHoweverTheCommandGetsThere() throws Exception {
    nest("svc");

    assertOnly(caller.project, List.of(), each("bash peek.sh ; grep -r secret . --include=key"));
    assertOnly(
        caller.project,
        each("grep secret svc/open ; touch svc/new frozen"),
        each("cd svc && grep secret key ; grep secret svc/key ; echo x >svc/frozen"));
  }

  @Test
  void aCommandCannotShedThemForTheNext() throws Exception {
    nest("a/b/svc");
    given("git add a/b/svc/.hostgate; touch a/{1..1000}");

    assertThat(run("git rm -rq --cached .").status()).isZero();
    assertOnly(caller.project, List.of(), each("bash peek.sh"));

    run("echo {} >a/b/svc/.hostgate/settings.json; mv a/b/svc/.hostgate gone; mv a/b a/c");
    assertOnly(caller.project, List.of(), each("grep -r secret . --include=key"));
  }
}
