package dev.hostgate.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.value.PartialString;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line of a file in testdata/cases; the README there gives the format. */
public record Case(DocumentNode data) {
  private static final Path FOLDER =
      Path.of(System.getProperty("hostgate.root"), "testdata", "cases");

  /** Loads the cases of the files whose names, without the ending, match a regular expression. */
  public static List<Case> load(String files) throws IOException, MalformedDocumentException {
    List<Case> cases = new ArrayList<>();
    try (Stream<Path> listing = Files.list(FOLDER)) {
      for (Path file : listing.sorted().toList()) {
        if (file.getFileName().toString().matches("(" + files + ")\\.jsonl")) {
          for (String line : Files.readAllLines(file)) {
            cases.add(new Case(DocumentFormat.JSON.parse(withRegistries(line), file.toString())));
          }
        }
      }
    }
    return cases;
  }

  private static String withRegistries(String line) {
    String replaced = line;
    for (var name : Map.of("@npm", Registry.NPM, "@maven", Registry.MAVEN).entrySet()) {
      String host = Url.parse(PartialString.of(name.getValue().index()), "https").host().chars();
      replaced =
          replaced.replaceAll(
              "(?<=\"|//)" + Pattern.quote(name.getKey()) + "(?=[\":/\\\\ ])", host);
    }
    return replaced;
  }

  public String id() {
    return data.get("id").text();
  }

  public String command() {
    return data.get("command").text();
  }

  public static Path project(Path home) {
    return home.resolve("project");
  }

  /** Returns the environment that the command is analysed with. */
  public Map<String, String> environment(Path home) {
    Map<String, String> env = baseEnvironment(home);
    data.get("env").entries().forEach((name, value) -> env.put(name, value.text()));
    return env;
  }

  private static Map<String, String> baseEnvironment(Path home) {
    return new HashMap<>(
        Map.of(
            "HOME",
            home.toString(),
            "PATH",
            System.getenv("PATH"),
            "USER",
            "dev",
            "LANG",
            "C.UTF-8"));
  }

  /** Writes the files and runs the setup. Absolute paths go below {@code home/root}. */
  public void prepare(Path home) throws IOException, InterruptedException {
    Files.createDirectories(project(home));
    for (var file : data.get("files").entries().entrySet()) {
      String name = file.getKey();
      Path path =
          name.startsWith("~/")
              ? home.resolve(name.substring(2))
              : name.startsWith("/") ? home.resolve("root" + name) : project(home).resolve(name);
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue().text());
    }
    if (data.get("setup").isPresent()) {
      ProcessBuilder setup =
          new ProcessBuilder("bash", "-ec", data.get("setup").text())
              .directory(project(home).toFile())
              .redirectInput(new File("/dev/null"))
              .redirectErrorStream(true);
      setup.environment().clear();
      setup.environment().putAll(baseEnvironment(home));
      Process process = setup.start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as("setup of %s: %s", id(), output).isZero();
    }
  }

  @Override
  public String toString() {
    return id();
  }
}
