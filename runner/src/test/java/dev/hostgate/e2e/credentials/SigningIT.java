package dev.hostgate.e2e.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Commits and tags that real git, ssh-keygen and gpg sign, and check outside the sandbox. */
@Tag("full")
class SigningIT extends SshKeyFixture {
  private static final String HISTORY =
      """
      set -e; add() { echo $1 >$1; git add $1; git commit -qm $1; }
      add a; git switch -qc side; add b; git switch -q main; add c
      git switch -qc picked; git cherry-pick side >/dev/null; git switch -q main; add d
      git rebase -q main picked; git switch -q main; git merge -q --no-edit side
      git tag -sm release v1
      """;

  @BeforeEach
  void makeRepository() throws Exception {
    given("git init -q -b main; git config --global commit.gpgSign true");
  }

  @AfterEach
  void stopGpgAgent() throws Exception {
    given("[[ ! -d ~/.gnupg ]] || gpgconf --kill gpg-agent");
  }

  private void assertSignsOnlyOnceLent(String secret) throws Exception {
    Outcome refused = run("git commit --allow-empty -m first");
    assertThat(refused.status()).isNotZero();
    assertThat(refused.err().lines().filter(line -> line.startsWith("hostgate:")))
        .singleElement()
        .asString()
        .endsWith("run: hostgate auth allow --signing");
    assertThat(run("git commit -m 'nothing to commit'").err()).isEmpty();

    lend("'signing': true");
    quietly(HISTORY);
    String check = "git verify-tag v1 && git log --all --format=%G? | sort | uniq -c";
    assertThat(given(check).strip()).isEqualTo("6 G");
    assertThat(quietly("git verify-tag v1 && git log -1 --format=%G?")).isEqualTo("G\n");
    assertHiddenAfter("git commit -q --allow-empty -m more", secret);
    assertThat(given("\"$HOSTGATE\" net log")).contains("signing", " key ");
  }

  @Test
  void withAnSshKey() throws Exception {
    given(
        """
        mkdir -m 700 ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/signing
        echo "test@example.test $(<~/.ssh/signing.pub)" >~/.ssh/signers
        git config --global gpg.format ssh; git config --global user.signingKey '~/.ssh/signing'
        git config --global gpg.ssh.allowedSignersFile '~/.ssh/signers'
        ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/other
        """);
    assertSignsOnlyOnceLent(given("sed -n 5p ~/.ssh/signing").strip());

    String sign = "\"$(git config gpg.ssh.program)\" -Y sign -n git -f ~/.ssh/signing ";
    Outcome file =
        run("git commit -q --allow-empty -m a; " + sign + "load.py || test -s load.py.sig");
    assertThat(file.status()).isNotZero();
    assertThat(file.err()).contains("signs only commits and tags");
    Outcome reading =
        run("git verify-commit HEAD; git cat-file commit HEAD >object; " + sign + "object");
    assertThat(reading.status()).isNotZero();
    assertThat(reading.err()).contains("not seen to make a commit");
    write(
        "unread.py", "import os\nos.execvp('git', ['git', 'commit', '--allow-empty', '-m', 'b'])");
    assertThat(run("python3 unread.py").status()).isNotZero();

    given("git config user.signingKey ~/.ssh/other");
    assertThat(run("git commit --allow-empty -m c").err()).contains("cannot choose one");
    quietly(
        "ssh-keygen -q -t ed25519 -N '' -f own; git -c user.signingKey=own commit -q --allow-empty -m d");

    caller.environment.put("SSH_AUTH_SOCK", startAgent("agent"));
    given(
        """
        ssh-add -q ~/.ssh/signing; rm ~/.ssh/signing; git config --unset user.signingKey
        git config --global --unset user.signingKey
        git config --global gpg.ssh.defaultKeyCommand 'ssh-add -L'
        """);
    assertThat(quietly("git commit -q --allow-empty -m e; git log -1 --format=%G?$SSH_AUTH_SOCK"))
        .isEqualTo("G\n");
  }

  @Test
  void noOtherProjectSuppliesTheProgramThatSigns() throws Exception {
    given(
        """
        mkdir -m 700 ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/signing
        git config --global gpg.format ssh; git config --global user.signingKey '~/.ssh/signing'
        mkdir -p ~/other/.git ~/other/bin; cd ~/other/bin
        printf '#!/bin/sh\\ntouch ~/ran\\n' >ssh-keygen; chmod +x ssh-keygen
        """);
    caller.environment.merge("PATH", home + "/other/bin:", (old, more) -> more + old);
    lend("'signing': true");

    quietly("git commit -q --allow-empty -m first");
    assertThat(home.resolve("ran")).doesNotExist();
  }

  @Test
  void withAGpgKey() throws Exception {
    caller.install("gpg");
    given("gpg -q --batch --passphrase '' --quick-generate-key 'test <test@example.test>' ed25519");
    assertSignsOnlyOnceLent(
        given("grep -ho '(d *#[0-9A-F]\\{30\\}' ~/.gnupg/private-keys-v1.d/*").strip());

    Outcome outcome =
        run(
            """
            git commit -q --allow-empty -m a
            echo text | "$(git config gpg.program)" --status-fd=2 -bsau 'test <test@example.test>'
            echo text | gpg --batch -bsa; find ~/.gnupg /run -type s
            """);
    assertThat(outcome.out()).doesNotContain("PGP", "gpg-agent");
    assertThat(outcome.err()).contains("signs only commits and tags");
  }
}
