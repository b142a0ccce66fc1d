package dev.hostgate.sandbox.guard.content;

import static dev.hostgate.sandbox.guard.content.ConfigSamples.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.GitConfigEntry;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.sandbox.guard.RealGit;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GitConfigChangeTest {
  static Stream<String> harmless() {
    return """
        [user] name = A. Person (work)
        [pull] rebase
        [color "diff"] meta = blue bold
        [commit] gpgSign = true
        [core] fsmonitor = false
        [core] compression = -1
        [core] worktree = ../safe
        [branch] sort = -committerdate
        [branch "fix/a.b"] remote = .
        [branch "a"] description = one\\ntwo
        [remote "a"] url = https://user@example.test/a%20b.git
        [remote "a"] url = git@example.test:team/a.git
        [remote "a"] url = ssh://git@[::1]:22/~/a.git
        [remote "a"] url = ../a b/c:d
        [remote "a"] tagOpt = --no-tags
        [submodule "a"] update = rebase
        [http] sslVerify = true
        [alias] st = status -sb
        [alias] unstage = reset HEAD --
        [alias] lg = log --graph --pretty=format:'%Cred%h %s <%an>' -10
        [foo] bar = baz
        [jira] site = https://example.test/browse
        """
        .lines();
  }

  static Stream<String> held() {
    return """
        sectionless = 1
        [core] hooksPath = x
        [CORE] FSMONITOR
        [core] sshCommand = x
        [core] pager = x
        [core] editor = x
        [core] keyOfTheFuture = 1
        [core] protectNTFS = false
        [core] worktree = /
        [core.x] bare = true
        [pager] log = x
        [filter "a"] clean = x
        [diff "a"] textconv = x
        [merge "a"] driver = x
        [credential "https://example.test"] helper = x
        [include] path = x
        [includeIf "onbranch:main"] path = x
        [hook "a"] event = pre-commit
        [init] templateDir = x
        [commit] template = x
        [gpg "ssh"] program = x
        [pull] twohead = x
        [rebase] instructionFormat = %s%nexec x
        [url "x"] insteadOf = https://
        [protocol "ext"] allow = always
        [http] proxy = x
        [http "https://example.test"] sslVerify = false
        [http] sslVerify =
        [lfs "customtransfer.a"] path = x
        [submodule "a"] update = !x
        [submodule "a"] url = -ux
        [remote "a"] uploadpack = x
        [remote "a"] vcs = x
        [remote "a"] url = ext::sh -c x
        [remote "a"] url = helper://x
        [remote "a"] url = HTTPS://example.test/
        [remote "a"] url = ssh://-oProxyCommand=x/a
        [remote "a"] url = ssh://`x`.test/a
        [remote "a"] url = ssh://example.test/$(x)@[a]/b
        [remote "a"] pushurl = $(x)@example.test:a
        [remote "a"] url = https://example.test/%0ahost=x
        [remote "a"] fetch = --upload-pack=x
        [remote "ext::x"] promisor = true
        [remote "--upload-pack=x"] promisor = true
        [branch "a"] remote = ext::x
        [branch "a"] mergeOptions = -s x
        [remotes] all = a ext::x
        [extensions] partialClone = ext::x
        [alias] a = !x
        [alias] a = " !x"
        [alias] a = -c core.pager=x log
        [alias] a = rebase --exec x
        [alias] a = rebase '--ex'e=x
        [alias] a = rebase -ix x
        [alias] a = rebase main\\t-x\\tx
        [alias] a = grep -Ox
        [alias] a = log --output=x
        [alias] a = fetch ext::x
        [alias] a = bisect run x
        [alias] a = config core.pager x
        [alias] a = lfs
        [foo] preCommand = x
        [foo "hooks"] a = x
        [foo] bar = ./x
        [foo] bar = "a; b"
        [foo] bar = python3 x
        [foo] bar = x.sh
        """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void aHarmlessEntryIsApplied(String line) {
    assertThat(change("", line).heldKeys()).isEmpty();
    assertThat(text(change("", line).harmlessPart())).isEqualTo(line);
  }

  @ParameterizedTest
  @MethodSource("held")
  void anyOtherIsHeldUnlessItIsThereAlready(String line) {
    assertThat(change("", line).heldKeys()).hasSize(1).doesNotContain(GitConfigChange.UNREADABLE);
    assertThat(change("", line).harmlessPart()).isEmpty();
    assertThat(change(line, "# kept\n" + line + "\n[user]name=a").heldKeys()).isEmpty();
    assertThat(change(line, "").heldKeys()).isEmpty();
  }

  @Test
  void whatGitWritesInEverydayWorkIsHarmless(@TempDir Path folder) throws Exception {
    String written =
        RealGit.run(
            folder,
            """
            { git init -b main a; git -C a commit --allow-empty -m a
              git -C a config uploadpack.allowFilter true
              git clone --filter=blob:none --recurse-submodules --no-tags "file://$PWD/a" b
              git clone --mirror a c; git init --bare --shared d; cd b
              git -c protocol.file.allow=always submodule add ../a lib
              git sparse-checkout set --sparse-index src; git switch -c x; git push -u origin x
            } >/dev/null 2>&1
            cat .git/config .git/config.worktree .git/modules/lib/config ../[cd]/config
            """);

    assertThat(written).contains("promisor", "worktree = ", "sparseCheckout", "mirror");
    assertThat(GitConfigChange.of(new byte[0], bytes(written), "../../../lib"::equals).heldKeys())
        .isEmpty();
  }

  @Test
  void theHarmlessPartLeavesHeldKeysAsTheyWere() {
    GitConfigChange change =
        change(
            "[core]\n\tpager = less\n",
            "[core]\n\tpager = x # mine\n\thooksPath = y\n\tbare = false\n");

    assertThat(change.heldKeys()).containsExactly("core.pager", "core.hookspath");
    assertThat(text(change.harmlessPart()))
        .isEqualTo("[core]\n\tpager = less # mine\n\tbare = false\n");
  }

  @Test
  void approvalKeepsWhatChangedMeanwhile() {
    GitConfigChange change =
        change("", "[core]\npager = x\nhooksPath = y\nbare\n[include]\npath = a\n[alias]\nb = !c");
    String current = "# top\n[core]\n\tpager = less ; why\n[include]\n\tpath = mine\n";

    assertThat(text(change.appliedTo(bytes(current))))
        .isEqualTo(
            "# top\n[core]\n\tpager = x ; why\n\thooksPath = y\n"
                + "[include]\n\tpath = a\n\tpath = mine\n[alias]\n\tb = !c\n");
  }

  @Test
  void unreadableContentIsHeldAsAWhole() {
    for (String after : List.of("[user]\nname = \"a\n", "[user \"name\0\"]\nx = y\n")) {
      GitConfigChange change = change("# old", after);

      assertThat(change.heldKeys()).containsExactly(GitConfigChange.UNREADABLE);
      assertThat(text(change.harmlessPart())).isEqualTo("# old");
      assertThat(text(change.appliedTo(bytes("# old")))).isEqualTo(after);
      assertThat(text(change.appliedTo(bytes("# newer")))).isEqualTo("# newer");
      assertThat(change(after, after).heldKeys()).isEmpty();
    }
  }

  @Test
  void theTwoPartsOfAnyChangeMakeTheWhole() {
    Random random = new Random(2);
    for (int round = 0; round < 50_000; round++) {
      String before = ConfigSamples.mutated(random);
      String after = ConfigSamples.mutated(random);
      GitConfigChange change = change(before, after);
      String part = text(change.harmlessPart());

      assertThat(change(before, part).heldKeys()).as("%s%n-->%n%s", before, after).isEmpty();
      if (new GitConfigText(before).isReadable()
          && !before.contains("\0")
          && !change.heldKeys().contains(GitConfigChange.UNREADABLE)) {
        assertThat(meanings(text(change.appliedTo(bytes(part)))))
            .as("%s%n-->%n%s", before, after)
            .containsExactlyInAnyOrderElementsOf(meanings(after));
      }
    }
  }

  @Test
  @Timeout(30)
  void largeFilesTakeLinearTime() {
    String many =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "[filter \"" + i + "\"]clean=x\n")
            .collect(Collectors.joining());
    String word = "a".repeat(1 << 20);
    GitConfigChange change =
        change("", many + "[foo]bar=" + word + "\n[remote \"a\"]url=" + word + ":b\n");

    assertThat(change.heldKeys()).hasSize(100_000);
    assertThat(meanings(text(change.appliedTo(change.harmlessPart())))).hasSize(100_002);
  }

  private static GitConfigChange change(String before, String after) {
    return GitConfigChange.of(bytes(before), bytes(after), "../safe"::equals);
  }

  private static List<String> meanings(String text) {
    return new GitConfigText(text).entries().stream().map(GitConfigEntry::meaning).toList();
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
