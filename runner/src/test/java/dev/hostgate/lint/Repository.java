package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.cli.CliFixture.Answer;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A repository for a test, with someone who lints it. */
final class Repository {
  final CliFixture cli;
  final Path root;

  Repository(Path scratch) throws IOException {
    cli = new CliFixture(scratch);
    root = cli.project;
  }

  Path write(String path, String... lines) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, String.join("\n", lines) + "\n");
  }

  /** Sets the members of {@code network}, given with single quotes. */
  void policy(String members) throws IOException {
    CliFixture.settings(cli.projectFile, "'network': {" + members + "}");
  }

  Answer lint(String... arguments) throws IOException {
    return cli.hostgate(
        Stream.concat(Stream.of("lint"), Stream.of(arguments)).toArray(String[]::new));
  }

  DocumentNode json(String... arguments) throws Exception {
    String[] all = Stream.concat(Stream.of("--json"), Stream.of(arguments)).toArray(String[]::new);
    return DocumentFormat.JSON.parse(lint(all).out(), "the report");
  }

  /** Returns {@code file:line host} for each finding, with the rule where there is no host. */
  List<String> findings(String... arguments) throws Exception {
    return json(arguments).get("findings").items().stream()
        .map(
            each ->
                (each.get("file").text() + ":" + each.get("line").text() + " ")
                    + each.get("host").textOr(each.get("rule").textOr("")))
        .toList();
  }

  /** Runs git here, untouched by the configuration of whoever runs the tests. */
  String git(String... arguments) throws Exception {
    ProcessBuilder git =
        new ProcessBuilder("git", "-c", "user.name=a", "-c", "user.email=a@a.test")
            .directory(root.toFile())
            .redirectErrorStream(true);
    git.command().addAll(List.of(arguments));
    git.environment().clear();
    git.environment().putAll(cli.environment);
    Process process = git.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.strip();
  }
}
