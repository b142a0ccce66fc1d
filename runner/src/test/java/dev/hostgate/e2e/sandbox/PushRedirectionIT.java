package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A command cannot send a person's next push to a host or folder that it should not reach. */
class PushRedirectionIT extends SandboxFixture {
  private static final String REDIRECTED = "git would push to a place that is not allowed";

  @BeforeEach
  void makeRepository() throws Exception {
    caller.environment.put("TMPDIR", given("mkdir ~/temp; echo ~/temp").strip());
    given(
        """
        git init -q -b main; git commit -q --allow-empty -m first
        git init -q --bare ~/origin.git; git remote add origin ~/origin.git; git push -qu origin main
        git remote add upstream https://forge.test/team/app.git
        git init -q --bare $TMPDIR/x.git
        printf '#!/bin/sh\\ntouch ~/ran\\n' >$TMPDIR/x.git/hooks/pre-receive; chmod +x $TMPDIR/x.git/hooks/pre-receive
        cp -a .git ~/start
        """);
  }

  @Test
  @Tag("full")
  void noPushRunsTheHooksOfARepositoryThatCommandsCanWrite() throws Exception {
    String pushes = "git commit -q --allow-empty -m next; git push; test -e ~/ran";
    String restore =
        "rm -rf ~/ran .git .git.bak x; cp -a ~/start .git; git remote set-url upstream ~/origin.git";
    for (String command :
        List.of(
            "git remote set-url origin $TMPDIR/x.git",
            "git remote set-url --push origin file://$TMPDIR/x.git",
            "git remote add x $TMPDIR/x.git; git config branch.main.pushRemote x",
            "git config branch.main.remote $TMPDIR/x.git",
            "git config branch.main.remote x; ln -s $TMPDIR/x.git x",
            "git remote remove origin; git remote add origin $TMPDIR/x.git; git config push.default current",
            "git remote add x $TMPDIR/x.git; git remote remove upstream; git remote remove origin; git config push.default current",
            "git config extensions.worktreeConfig true; git config --worktree remote.origin.pushurl $TMPDIR/x.git",
            "mv .git .git.bak; cp -r .git.bak .git; git config remote.origin.url $TMPDIR/x.git")) {
      given(restore + "; " + command);
      assertThat(caller.script(pushes).status()).as("in plain bash: " + command).isZero();
      given(restore + "; git -C $TMPDIR/x.git update-ref -d refs/heads/main");

      assertThat(run(command).err()).as(command).contains(REDIRECTED);
      assertThat(caller.script(pushes).status()).as(command).isEqualTo(1);
    }
  }

  @Test
  void anUnlistedHostWaitsForReview() throws Exception {
    Outcome outcome =
        run("git config user.name Ada; git remote set-url upstream https://other.test/a");

    assertThat(outcome.err()).contains("sets remote.upstream.url", REDIRECTED);
    assertThat(given("git config user.name; git remote get-url upstream"))
        .isEqualTo("Ada\nhttps://forge.test/team/app.git\n");

    given("git remote add mine https://mine.test/a; echo a | \"$HOSTGATE\" review");
    assertThat(given("git remote get-url upstream; git remote get-url mine"))
        .isEqualTo("https://other.test/a\nhttps://mine.test/a\n");
  }

  @Test
  void everydayChangesToRemotesPass() throws Exception {
    given("git remote set-url origin git@company.test:team/app.git");

    Outcome outcome =
        run(
            """
            set -e
            git remote add other https://other.test/a; git remote remove other
            git remote rename origin team; git remote add origin https://company.test/me/app.git
            git remote set-url upstream https://github.com/team/app.git
            git remote set-url --push upstream ~/origin.git
            git init -q new; git -C new remote add origin https://other.test/new.git
            """);

    assertThat(outcome.status()).isZero();
    assertThat(outcome.err()).isEmpty();
    assertThat(given("git remote; git -C new remote"))
        .isEqualTo("origin\nteam\nupstream\norigin\n");
  }
}
