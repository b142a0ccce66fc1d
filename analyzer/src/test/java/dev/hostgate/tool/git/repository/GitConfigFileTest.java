package dev.hostgate.tool.git.repository;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import dev.hostgate.value.PartialString;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.eclipse.jgit.errors.ConfigInvalidException;

/** Compares the reading and writing of configuration files with the real git's. */
class GitConfigFileTest {
  @Provide
  Arbitrary<String> files() {
    Arbitrary<String> header =
        Arbitraries.of(
            "[a]\n",
            "[A.B] ",
            "[a \"B c\"]\r\n",
            "[a \"q\\\"\\x\"] # c\n",
            "[a.b \"c\"]\n",
            "[a\n");
    Arbitrary<String> value =
        Arbitraries.of(
                "x", " y", "\"#; \"", "\\\n", "\\\r\n", "\\\\", "\\\"", "\\n", "=", "[b]", ";c\\")
            .list()
            .ofMaxSize(4)
            .map(parts -> "\tKey-1 = v" + String.join("", parts) + "\n");
    Arbitrary<String> other = Arbitraries.of("# c\\\n", "k=\n", "k = \"open\n", "k=z\r\n", "\n");
    return header.flatMap(
        first ->
            Arbitraries.oneOf(header, value, value, value, other)
                .list()
                .ofMaxSize(5)
                .map(lines -> first + String.join("", lines)));
  }

  @Property(tries = 300, seed = "1")
  void readsWhatGitReads(@ForAll("files") String file) throws Exception {
    Optional<String> ours;
    try {
      ours = Optional.of(listing(GitConfigFile.parse(file, "config")));
    } catch (ConfigInvalidException e) {
      ours = Optional.empty();
    }
    assertThat(ours).isEqualTo(listedByGit(file));
  }

  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.strings().withChars("a #;\"\\[]=").ofMinLength(1).ofMaxLength(8);
  }

  @Property(tries = 50, seed = "1")
  void writesWhatGitReadsBack(@ForAll("awkward") String name, @ForAll("awkward") String url)
      throws Exception {
    List<GitSetting> settings =
        List.of(GitSetting.of("remote", PartialString.of(name), "url", PartialString.of(url)));
    assertThat(listedByGit(GitConfigFile.format(settings))).contains(listing(settings));
  }

  private static String listing(List<GitSetting> settings) {
    return settings.stream()
        .map(
            each ->
                each.section()
                    + (each.subsection().isEmpty() ? "." : "." + each.subsection() + ".")
                    + Ascii.toLowerCase(each.name())
                    + "\n"
                    + each.value()
                    + "\0")
        .collect(Collectors.joining());
  }

  private static Optional<String> listedByGit(String file)
      throws IOException, InterruptedException {
    Process git =
        new ProcessBuilder("git", "config", "--file", "-", "--list", "--null")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (OutputStream in = git.getOutputStream()) {
      in.write(file.getBytes(StandardCharsets.UTF_8));
    }
    String listing = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    // git lists a key without "=", which means true, with no value at all.
    String explicit = listing.replaceAll("(^|(?<=\0))([^\n\0]+)\0", "$2\ntrue\0");
    return git.waitFor() == 0 ? Optional.of(explicit) : Optional.empty();
  }
}
