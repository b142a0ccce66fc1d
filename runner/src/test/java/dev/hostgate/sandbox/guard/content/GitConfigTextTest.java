package dev.hostgate.sandbox.guard.content;

import static dev.hostgate.sandbox.guard.content.ConfigSamples.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.GitConfigEntry;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.sandbox.guard.RealGit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class GitConfigTextTest {
  private static final int MUTATIONS = Integer.getInteger("fuzz.rounds", 1500);

  @Test
  @Tag("full")
  void readsWhatGitReadsUpToTheSameFault(@TempDir Path folder) throws Exception {
    List<String> files = new ArrayList<>(ConfigSamples.ALL);
    Random random = new Random(1);
    for (int i = 0; i < MUTATIONS; i++) {
      files.add(ConfigSamples.mutated(random));
    }
    for (int i = 0; i < files.size(); i++) {
      Files.write(folder.resolve("f" + i), bytes(files.get(i)));
    }
    RealGit.run(
        folder,
        "for f in f*; do git config -f $f --list -z >$f.out 2>/dev/null || printf fault >>$f.out; done");

    for (int i = 0; i < files.size(); i++) {
      GitConfigText text = new GitConfigText(files.get(i));
      assertThat(Files.readString(folder.resolve("f" + i + ".out"), ISO_8859_1))
          .as(files.get(i))
          .isIn(listing(text, GitConfigEntry::value), listing(text, GitConfigEntry::olderValue));
    }
  }

  @Test
  void findsValuesByTheirWholeKeyUpToAFault() {
    byte[] text = bytes("[Core]\nHooksPath=caf\u00C3\u00A9\nbare\n[a \"B\"]c=1\n[\n[core]bare=no");

    assertThat(GitConfigText.values(text, "core\\.(hookspath|bare)"))
        .containsExactly("café", "true");
    assertThat(GitConfigText.values(text, "a\\.B\\.c")).containsExactly("1");
    assertThat(GitConfigText.values(text, "core")).isEmpty();
  }

  @Test
  @Timeout(20)
  void aLongHeaderAboveManyNamesIsAFault() {
    String text = "[a \"" + "x".repeat(1 << 20) + "\"]\n" + "k\n".repeat(1 << 19);

    assertThat(new GitConfigText(text).isReadable()).isFalse();
  }

  private static String listing(GitConfigText text, Function<GitConfigEntry, String> value) {
    StringBuilder out = new StringBuilder();
    for (GitConfigEntry entry : text.entries()) {
      out.append(entry.key()).append(entry.value() == null ? "" : "\n" + value.apply(entry));
      out.append('\0');
    }
    return out + (text.isReadable() ? "" : "fault");
  }
}
