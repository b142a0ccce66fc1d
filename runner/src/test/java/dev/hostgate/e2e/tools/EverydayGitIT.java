package dev.hostgate.e2e.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Everyday git ends the same in the sandbox as in plain bash. {@code -Dsequences=REGEX} runs only
 * the sequences of {@code everyday-git.txt} in whose name it is found.
 */
@Tag("full")
class EverydayGitIT extends SandboxFixture {
  private static final String OUTSIDE = "outside: ";

  /** The scratch folder's name is in git's own messages. */
  private static final Pattern NOTE = Pattern.compile("hostgate(?!-test)");

  private record Sequence(String name, String preparation, String commands) {
    static Sequence parse(String block) {
      List<String> lines = block.lines().filter(line -> !line.startsWith("#")).toList();
      var isOutside =
          lines.stream().skip(1).collect(Collectors.partitioningBy(l -> l.startsWith(OUTSIDE)));
      return new Sequence(
          lines.get(0),
          String.join("\n", isOutside.get(true)).replace(OUTSIDE, ""),
          "set -e\n" + String.join("\n", isOutside.get(false)));
    }
  }

  @Test
  void everySequenceEndsAsInPlainBash() throws Exception {
    caller.environment.put("TMPDIR", given("mkdir ~/temp; echo ~/temp").strip());
    caller.environment.put("GIT_AUTHOR_DATE", "2020-01-02T03:04:05Z");
    caller.environment.put("GIT_COMMITTER_DATE", "2020-01-02T03:04:05Z");
    caller.environment.put("GIT_EDITOR", "true");
    given(resource("everyday-git-template.sh"));
    String comparison = resource("everyday-git-compare.sh");
    List<Sequence> sequences = sequences();

    List<String> failures = new ArrayList<>();
    for (int i = 0; i < sequences.size(); i++) {
      Sequence sequence = sequences.get(i);
      Outcome outcome = caller.script(comparison, "p" + i, sequence.preparation, sequence.commands);
      if (outcome.status() != 0 || NOTE.matcher(outcome.err()).find()) {
        failures.add("== " + sequence.name + "\n" + outcome.out() + outcome.err());
      }
    }

    assertThat(sequences).isNotEmpty();
    assertThat(failures)
        .withFailMessage(
            "%d of %d sequences differ:%n%n%s",
            failures.size(), sequences.size(), String.join("\n", failures))
        .isEmpty();
  }

  private static List<Sequence> sequences() throws IOException {
    Pattern wanted = Pattern.compile(System.getProperty("sequences", ""));
    return Pattern.compile("(?m)^== ")
        .splitAsStream(resource("everyday-git.txt"))
        .skip(1)
        .map(Sequence::parse)
        .filter(sequence -> wanted.matcher(sequence.name).find())
        .toList();
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(EverydayGitIT.class, name), UTF_8);
  }
}
