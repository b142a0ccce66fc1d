package dev.hostgate.network.credentials.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GitObjectsTest {
  private static final String ID = "0123456789".repeat(4);
  private static final String PERSON = "Zoë B <z@example.test> 1700000000 +0100\n";
  private static final String PEOPLE = "author " + PERSON + "committer " + PERSON;
  private static final String COMMIT = "tree " + ID + "\n" + PEOPLE + "\nmessage\n";
  private static final String TAG =
      "object " + ID + "\ntype commit\ntag v1\ntagger " + PERSON + "\n";

  private static boolean accepts(String text) {
    return GitObjects.isCommitOrTag(text.getBytes(UTF_8));
  }

  @Test
  void commitsAndTagsAreAccepted() {
    String parents = ("parent " + ID + "\n").repeat(50_000);
    String mergedTag = "mergetag " + TAG.replace("\n", "\n ") + "text\n";

    assertThat(
            List.of(
                COMMIT,
                TAG,
                COMMIT.replace(ID, "ab".repeat(32)),
                "tree " + ID + "\n" + parents + PEOPLE + mergedTag + "\n"))
        .allMatch(GitObjectsTest::accepts);
  }

  @Test
  void nothingElseIs() {
    assertThat(
            List.of(
                "",
                "a release's checksums\n",
                "certificate version 0.1\npusher " + PERSON + "\n",
                "\n" + COMMIT,
                COMMIT + "\0an archive",
                COMMIT.replace(ID, "abc"),
                "tree " + ID + "\n\nmessage\n",
                TAG.strip()))
        .noneMatch(GitObjectsTest::accepts);
  }
}
