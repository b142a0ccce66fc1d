package dev.hostgate.sandbox.guard.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.hostgate.network.ByteMutations;
import dev.hostgate.sandbox.guard.RealGit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitIndexFileTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({"2, sha1", "3, sha1", "4, sha1", "2, sha256", "4, sha256"})
  void editsGiveTheBytesThatGitWrites(int version, String format) throws Exception {
    repository(format);
    git(
        """
        for length in 200 4094 4095 5000; do
          git update-index --add --cacheinfo "100644,$(git rev-parse :a),$(printf %0${length}d 0)"
        done
        """);
    git(version == 3 ? "touch new; git add -N new" : "git update-index --index-version " + version);
    byte[] original = indexBytes();
    GitIndexFile index = GitIndexFile.parse(original, format.equals("sha256"));
    assertThat(original[7]).isEqualTo((byte) version);
    assertThat(index.bytes()).isEqualTo(original);
    assertThat(String.join("\0", index.paths()) + "\0")
        .isEqualTo(new String(git("git ls-files -z").getBytes(ISO_8859_1), UTF_8));
    assertThat(index.hasContent("a", "one\n".getBytes(UTF_8))).isTrue();

    index.skip("a");
    git("git update-index --skip-worktree a; git update-index --assume-unchanged a");

    assertThat(index.isSkipped("a")).isTrue();
    assertThat(entries(index.bytes())).isEqualTo(entries(indexBytes()));
    index.unskip("a");
    assertThat(index.isSkipped("a")).isFalse();
    assertThat(index.bytes()).isEqualTo(original);
  }

  @Test
  void aSkippedFileIsNotCommittedAndOffsetTablesAreDropped() throws Exception {
    repository("sha1");
    git("git -c index.threads=2 update-index --index-version 4; echo two >a");
    assertThat(new String(indexBytes(), ISO_8859_1)).contains("EOIE", "IEOT");
    GitIndexFile index = read();

    index.skip("a");
    write(index);

    assertThat(new String(indexBytes(), ISO_8859_1)).doesNotContain("EOIE", "IEOT");
    assertThat(git("git fsck; git commit -qa --allow-empty -m b; git show HEAD:a"))
        .endsWith("one\n");
  }

  @Test
  void contentMatchesWithEitherLineEnding() throws Exception {
    repository("sha1");
    GitIndexFile index = read();

    assertThat(index.hasContent("a", "one\r\n".getBytes(UTF_8))).isTrue();
    assertThat(index.hasContent("a", "one\r".getBytes(UTF_8))).isFalse();
    assertThat(index.hasContent("dir/café", "two\n".getBytes(UTF_8))).isTrue();
    assertThat(index.hasContent("missing", new byte[0])).isFalse();
  }

  @Test
  void statDataDecidesWhetherGitLooksAtTheContent() throws Exception {
    repository("sha1");
    git("rm a; echo other >a; touch -d 2021-01-01T00:00:00.5 a");
    GitIndexFile index = read();

    index.copyStat("a", root.resolve("a"));
    index.smudgeRacy(FileTime.fromMillis(0));
    write(index);
    assertThat(git("git status --porcelain")).isEmpty();

    index.forgetStat("a");
    index.forgetStat("dir/café");
    write(index);
    assertThat(git("git status --porcelain")).isEqualTo(" M a\n");
  }

  @Test
  void aChangeInTheSecondOfTheIndexSurvivesARewrite() throws Exception {
    repository("sha1");
    git("git config core.trustctime false; echo uno >a; touch -r dir/caf* a .git/index");
    FileTime written = Files.getLastModifiedTime(root.resolve(".git/index"));
    GitIndexFile index = read();
    write(index);
    assertThat(git("git diff-files --name-only")).isEmpty();

    index.smudgeRacy(FileTime.from(written.toInstant().plusSeconds(1)));
    assertThat(index.bytes()).isEqualTo(indexBytes());
    index.smudgeRacy(written);
    write(index);

    assertThat(git("git status --porcelain")).isEqualTo(" M a\n");
  }

  @Test
  void aSparseIndexStaysSparse() throws Exception {
    repository("sha1");
    git("git sparse-checkout set --sparse-index other; echo two >a");
    GitIndexFile index = read();

    index.skip("a");
    write(index);

    assertThat(index.paths()).containsExactly("a", "dir/");
    assertThat(index.tracks("dir/café")).isFalse();
    assertThat(git("git status --porcelain; git ls-files --sparse")).isEqualTo("a\ndir/\n");
  }

  @Test
  void aPathInConflictIsListedButNotTracked() throws Exception {
    repository("sha1");
    git(
        """
        git switch -qc other; echo two >a; git commit -qam two
        git switch -q -; echo three >a; git commit -qam three; git merge other || true
        """);
    GitIndexFile index = read();

    index.skip("a");

    assertThat(index.paths()).containsExactly("a", "dir/café");
    assertThat(index.tracks("a")).isFalse();
    assertThat(index.tracks("dir/café")).isTrue();
    assertThat(index.bytes()).isEqualTo(indexBytes());
  }

  @Test
  void whatCannotBeEditedIsRefusedWithItsCause() throws Exception {
    repository("sha1");
    byte[] flipped = indexBytes();
    flipped[12] ^= 1;
    byte[] unordered = withoutChecksum(indexBytes());
    unordered[12 + 62] = 'z';
    byte[] cut = Arrays.copyOf(indexBytes(), 100);
    git("git update-index --split-index");

    assertRefused(flipped, "checksum");
    assertRefused(unordered, "out of order");
    assertRefused(cut, "cut short");
    assertRefused(new byte[0], "not a git index");
    assertRefused(indexBytes(), "split");
    assertThat(GitIndexFile.readablePaths(cut, false)).containsExactly("a");
  }

  @Test
  void aDamagedIndexIsRefusedOrRewrittenFaithfully() throws Exception {
    repository("sha1");
    byte[] plain = withoutChecksum(indexBytes());
    assertThat(GitIndexFile.parse(plain, false).bytes()).isEqualTo(indexBytes());
    git("git update-index --index-version 4 --skip-worktree a");

    ByteMutations.feed(
        List.of(plain, withoutChecksum(indexBytes())),
        input -> {
          GitIndexFile index;
          try {
            index = GitIndexFile.parse(input, false);
          } catch (IOException refused) {
            assertThat(refused).hasMessageContaining("index");
            return;
          }
          assertThat(GitIndexFile.parse(index.bytes(), false).paths()).isEqualTo(index.paths());
        });
  }

  /** The files are old, so that git trusts their stat data. */
  private void repository(String format) throws Exception {
    Files.writeString(Files.createDirectory(root.resolve("dir")).resolve("café"), "two\n");
    git(
        "git init -q --object-format="
            + format
            + "; echo one >a; touch -d 2020-01-01 a dir/*; git add -A; git commit -qm a");
  }

  /** git also marks its cached trees as stale, which the flags do not call for. */
  private static String entries(byte[] index) {
    String text = new String(index, ISO_8859_1);
    return text.substring(0, text.indexOf("TREE"));
  }

  private static void assertRefused(byte[] index, String cause) {
    assertThatIOException()
        .isThrownBy(() -> GitIndexFile.parse(index, false))
        .withMessageContaining(cause);
  }

  private static byte[] withoutChecksum(byte[] index) {
    Arrays.fill(index, index.length - 20, index.length, (byte) 0);
    return index;
  }

  private String git(String script) throws Exception {
    return RealGit.run(root, script);
  }

  private byte[] indexBytes() throws IOException {
    return Files.readAllBytes(root.resolve(".git/index"));
  }

  private GitIndexFile read() throws IOException {
    return GitIndexFile.parse(indexBytes(), false);
  }

  private void write(GitIndexFile index) throws IOException {
    Files.write(root.resolve(".git/index"), index.bytes());
  }
}
