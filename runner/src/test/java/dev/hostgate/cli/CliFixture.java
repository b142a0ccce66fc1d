package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.SettingsException;
import dev.hostgate.call.Invocation;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A person with a home, a project and a session of their own, who calls hostgate in process. */
public final class CliFixture {
  /** How a call ended. */
  public record Answer(int status, String out, String err) {}

  public final Path root;
  public final Path project;
  public final Path userFile;
  public final Path projectFile;
  public final Map<String, String> environment = new HashMap<>();
  public final ScriptedLauncher launcher = new ScriptedLauncher();
  public Path cwd;

  /** The numbers of the standard streams that are terminals. */
  public String terminals = "";

  public CliFixture(Path scratch) throws IOException {
    root = scratch.toRealPath();
    project = Files.createDirectories(root.resolve("project/.git")).getParent();
    cwd = project;
    userFile = root.resolve("home/.config/hostgate/settings.json");
    projectFile = project.resolve(".hostgate/settings.json");
    environment.put("HOME", Files.createDirectories(root.resolve("home")).toString());
    environment.put("XDG_RUNTIME_DIR", root + "/run");
    environment.put("PATH", "/usr/bin:/bin");
  }

  /** Writes a settings file from the members of {@code sandbox}, given with single quotes. */
  public static Path settings(Path file, String members) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, ("{'sandbox': {" + members + "}}").replace('\'', '"'));
  }

  public HostgatePaths hostgatePaths() throws SettingsException {
    return HostgatePaths.of(new DiskWorkspace(cwd, environment));
  }

  public PolicyContext policyContext() throws SettingsException {
    return PolicyContext.open(cwd, environment, SettingsFlags.NONE);
  }

  /** Returns on, off or refused: what the next command that contacts the host would get. */
  public String decision(String host) throws SettingsException {
    return CommandVerdicts.check(policyContext(), "curl https://" + host).decision().label();
  }

  /** Makes a call that must succeed, and returns its output. */
  public String does(String... arguments) throws IOException {
    Answer answer = hostgate(arguments);
    assertThat(answer.status()).as(answer.err()).isZero();
    return answer.out();
  }

  /** Makes a call that must fail, and returns its message. */
  public String fails(String... arguments) throws IOException {
    Answer answer = hostgate(arguments);
    assertThat(answer.status()).as(answer.out()).isEqualTo(2);
    return answer.err();
  }

  public Answer hostgate(String... arguments) throws IOException {
    return typing("", arguments);
  }

  public Answer typing(String input, String... arguments) throws IOException {
    return reading(new ByteArrayInputStream(input.getBytes(UTF_8)), arguments);
  }

  public Answer reading(InputStream in, String... arguments) throws IOException {
    List<String> entries = new ArrayList<>();
    environment.forEach((name, value) -> entries.add(name + "=" + value));
    int bits = terminals.chars().map(digit -> 1 << (digit - '0')).sum();
    Invocation call = ScriptedLauncher.call(cwd, bits, List.of(arguments), entries, false);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = new Cli(call, launcher, in, out, err).execute();
    return new Answer(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
