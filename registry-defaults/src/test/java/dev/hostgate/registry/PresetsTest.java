package dev.hostgate.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PresetsTest {
  @ParameterizedTest
  @CsvSource({
    "npm,NPM",
    "yarn,YARN",
    "yarn,NPM",
    "pypi,PYPI",
    "crates,CRATES",
    "rubygems,RUBYGEMS",
    "rustup,RUSTUP",
    "google-maven,GOOGLE_MAVEN",
    "gradle,GOOGLE_MAVEN",
    "go,GO",
    "maven,MAVEN",
    "gradle,GRADLE_PLUGINS",
    "gradle,MAVEN",
    "brew,BREW",
    "docker,DOCKER_HUB"
  })
  void aPresetHoldsEveryHostOfItsRegistry(String preset, Registry registry) {
    List<String> hosts =
        Stream.concat(Stream.of(registry.index()), registry.companions().stream())
            .map(url -> URI.create(url).getHost())
            .toList();
    assertThat(Presets.entries(preset)).containsAll(hosts).doesNotHaveDuplicates();
  }

  @Test
  void theDefaultIsFivePresetsAndNoMore() {
    List<String> parts =
        Stream.of("github", "npm", "yarn", "pypi", "crates")
            .flatMap(name -> Presets.entries(name).stream())
            .toList();
    assertThat(Presets.entries(Presets.DEFAULT)).hasSameElementsAs(parts);
  }

  @Test
  void aToolLeadsToItsPreset() {
    assertThat(
            Stream.of("gh", "pnpm", "pip", "cargo", "gem", "mvn", "homebrew").map(Presets::ofTool))
        .containsExactly("github", "npm", "pypi", "crates", "rubygems", "maven", "brew")
        .isSubsetOf(Presets.names());
    assertThat(Presets.ofTool("make")).isNull();
  }

  @ParameterizedTest
  @EnumSource
  void everyHostOfARegistryBelongsToAPreset(Registry registry) {
    assertThat(Stream.concat(Stream.of(registry.index()), registry.companions().stream()))
        .allSatisfy(url -> assertThat(Presets.ofHost(URI.create(url).getHost())).isNotNull());
  }

  @ParameterizedTest
  @CsvSource({
    "github.com,github",
    "api.github.com,github",
    "github-cloud.s3.amazonaws.com,github",
    "other.s3.amazonaws.com,aws",
    "pkg-containers.githubusercontent.com,brew",
    "releases.astral.sh,uv",
    "npm.jsr.io,jsr",
    "notgithub.com,"
  })
  void aHostBelongsToItsOwnService(String host, String preset) {
    assertThat(Presets.ofHost(host)).isEqualTo(preset);
  }

  @Test
  void aPresetTellsWhereItLetsAnyoneUploadBeyondItsOwnService() {
    assertThat(Presets.foreignUploadHosts("terraform")).containsExactly("github.com");
    assertThat(Presets.foreignUploadHosts("playwright")).containsExactly("storage.googleapis.com");
    assertThat(Presets.foreignUploadHosts("github")).isEmpty();
    assertThat(Presets.foreignUploadHosts("docker")).isEmpty();
  }

  @Test
  void mavenCentralHasBothNames() {
    assertThat(Presets.entries("maven")).hasSize(2);
  }

  @Test
  void anUnknownNameIsRejected() {
    assertThatIllegalArgumentException().isThrownBy(() -> Presets.entries("nope"));
  }
}
