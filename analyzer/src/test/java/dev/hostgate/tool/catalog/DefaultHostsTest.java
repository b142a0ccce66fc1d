package dev.hostgate.tool.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cases.Case;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.HostPort;
import dev.hostgate.registry.Presets;
import dev.hostgate.tool.catalog.CatalogExamplesTest.EntryExample;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A host that a model predicts although nothing names it must be in some preset. */
class DefaultHostsTest {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root"));
  private static final Pattern HOST =
      Pattern.compile(
          "\"(?:\\w+://)?((?:[a-z0-9-]+\\.)+(?:com|org|net|io|dev|sh|ai|co|land|pm|edu))[/\":]");

  /** The command or its configuration picks these by a short name, so they are no defaults. */
  private static final List<String> CHOSEN =
      List.of(
          "jcenter.bintray.com",
          "play.min.io",
          "www.youtube.com",
          "*.amazonaws.com.cn",
          "*.ghe.com");

  /** Parts of names, names of programs and an alias of Docker Hub, which no model predicts. */
  private static final Pattern NOT_HOSTS =
      Pattern.compile(
          "amazonaws\\.com|golang\\.org|gorm\\.io|nuget\\.org|kafka-.*\\.sh|registry\\.hub\\.docker\\.com");

  @Test
  void theHostsInTheModelsAreInPresets() throws IOException {
    Set<String> hosts = new TreeSet<>();
    for (String kind : List.of("java", "resources")) {
      Path folder = ROOT.resolve("analyzer/src/main/" + kind + "/dev/hostgate/tool");
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          HOST.matcher(Files.readString(file)).results().forEach(host -> hosts.add(host.group(1)));
        }
      }
    }
    assertThat(hosts).contains("releases.astral.sh").filteredOn(this::lacksPreset).isEmpty();
  }

  @Test
  void theHostsThatCasesAndExamplesDoNotNameAreInPresets() throws Exception {
    Set<String> hosts = new TreeSet<>();
    for (Case each : Case.load(".*")) {
      if (!each.data().get("expect").textOr("").equals("exact")) {
        continue;
      }
      List<String> given = new ArrayList<>();
      Stream.of("command", "setup", "files", "env")
          .forEach(key -> collect(each.data().get(key), given));
      each.data().get("hosts").texts().forEach(host -> add(host, given, hosts));
    }
    for (EntryExample example : CatalogExamplesTest.examples().toList()) {
      example.findings().forEach(host -> add(host, List.of(example.command()), hosts));
    }
    assertThat(hosts).contains("pypi.org").filteredOn(this::lacksPreset).isEmpty();
  }

  private static void collect(DocumentNode data, List<String> texts) {
    texts.add(data.textOr(""));
    data.entries().values().forEach(value -> collect(value, texts));
  }

  private static void add(String endpoint, List<String> given, Set<String> hosts) {
    String host = HostPort.parse(PartialString.of(endpoint)).host().chars();
    if (given.stream().noneMatch(text -> text.contains(host))) {
      hosts.add(host);
    }
  }

  private boolean lacksPreset(String host) {
    return host.matches(".*\\.[a-z]+")
        && !host.matches(".*\\.(test|example|internal|local)")
        && !HostNames.leadsToLoopback(host)
        && !NOT_HOSTS.matcher(host).matches()
        && CHOSEN.stream().noneMatch(pattern -> Wildcards.matches(pattern, host))
        && Presets.ofHost(host) == null;
  }
}
