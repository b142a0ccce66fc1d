package dev.hostgate.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.sandbox.guard.HeldChanges;
import dev.hostgate.state.JsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Calls the hook in process, for a user who has a key and a project with a hidden file. */
abstract class ToolFixture {
  static final String PASS = "{}";
  static final String DENY = "hostgate stopped this call";
  static final String ASK = "\"permissionDecision\":\"ask\"";
  static final String NETWORK =
      "'network': {'allowedDomains': ['ok.test'],"
          + " 'deniedDomains': ['bad.test', 'tls.test:443', '127.0.0.1:7003']}";

  final List<String> options = new ArrayList<>();
  CliFixture cli;
  Path home;

  @BeforeEach
  void setUpDesk(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
    home = cli.root.resolve("home");
    settings("'filesystem': {'denyRead': ['.env'], 'denyWrite': ['frozen']}");
    write("~/.ssh/id_ed25519", "key");
    write("~/.npmrc", "//npm.test/:_authToken=secret\n");
    write(".env", "TOKEN=secret\n");
    write("src/Main.java", "class Main {}\n");
    write(".git/config", "[user]\n\tname = Ada\n");
  }

  void settings(String members) throws IOException {
    CliFixture.settings(cli.userFile, NETWORK + ", " + members);
  }

  Path path(String name) {
    return name.startsWith("~/") ? home.resolve(name.substring(2)) : cli.project.resolve(name);
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), text);
  }

  void link(String name, String target) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.createSymbolicLink(path(name), path(target));
  }

  /** Returns the hook's answer. The arguments are pairs of a name and a value. */
  String call(String agent, String tool, String... arguments) throws IOException {
    JsonBuilder input = new JsonBuilder();
    for (int at = 0; at < arguments.length; at += 2) {
      input.with(arguments[at], arguments[at + 1].replace("HOME", home.toString()));
    }
    return callWith(agent, tool, input.line());
  }

  String callWith(String agent, String tool, String input) throws IOException {
    return send(
        agent,
        "{\"cwd\": \"%s\", \"tool_name\": \"%s\", \"tool_input\": %s}"
            .formatted(cli.cwd, tool, input));
  }

  String send(String agent, String event) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("hook", agent));
    arguments.addAll(options);
    CliFixture.Answer answer = cli.typing(event, arguments.toArray(String[]::new));
    assertThat(answer.status()).as(answer.err()).isZero();
    return answer.out().strip();
  }

  HeldChanges store() throws Exception {
    return new HeldChanges(cli.hostgatePaths().stateFolder());
  }

  List<HeldChange> held() throws Exception {
    return store().list().changes();
  }
}
