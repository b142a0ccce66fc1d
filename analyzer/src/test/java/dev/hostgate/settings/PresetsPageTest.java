package dev.hostgate.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.registry.Presets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tables of presets in the manual say what each preset allows. */
class PresetsPageTest {
  private static final Path PAGE = Path.of(System.getProperty("hostgate.root"), "docs/presets.md");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern BOLD = Pattern.compile("\\*\\*`([^`]+)`\\*\\*");

  /** The page describes the hosts of these in words. */
  private static final Set<String> DESCRIBED = Set.of("npm", "maven");

  static Set<String> presets() {
    return Presets.names();
  }

  @ParameterizedTest
  @MethodSource("presets")
  void aRowHasExactlyTheEntriesOfItsPreset(String name) throws IOException {
    assertThat(entries(CODE, row(name)))
        .hasSameElementsAs(DESCRIBED.contains(name) ? List.of() : Presets.entries(name));
  }

  @ParameterizedTest
  @MethodSource("presets")
  void uploadHostsOfOtherServicesAreBold(String name) throws IOException {
    List<String> bold = entries(BOLD, row(name));
    assertThat(Presets.foreignUploadHosts(name)).allMatch(bold::contains);
  }

  private static String row(String name) throws IOException {
    String start = "| `" + name + "` |";
    return Files.readAllLines(PAGE).stream()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow()
        .substring(start.length());
  }

  private static List<String> entries(Pattern markup, String row) {
    return markup
        .matcher(row)
        .results()
        .map(match -> match.group(1))
        .flatMap(
            word ->
                (Presets.names().contains(word) ? Presets.entries(word) : List.of(word)).stream())
        .toList();
  }
}
