package dev.hostgate.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Hosts of the tests' own, in network namespaces that reach nothing else. Its resource hosts.py
 * lists their names and servers.
 */
public final class TestNetwork implements BeforeAllCallback, AfterAllCallback {
  private Path folder;
  private Process process;
  private String machine;
  private String internet;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    folder = Files.createTempDirectory(Path.of("/var/tmp"), "hostgate-network");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    process =
        new ProcessBuilder(
                "src/test/resources/dev/hostgate/e2e/network/start.sh", folder.toString())
            .redirectErrorStream(true)
            .start();
    String line = String.valueOf(process.inputReader().readLine());
    assumeTrue(line.matches("\\d+ \\d+"), "the test network cannot be made: " + line);
    machine = line.split(" ")[0];
    internet = line.split(" ")[1];
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    process.getOutputStream().close();
    process.waitFor();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  public Path folder() {
    return folder;
  }

  /** Moves the caller to the machine, which trusts the hosts' certificate, and empties the log. */
  public void admit(Caller caller) throws IOException {
    caller.enter(entering(machine, "--mount", "--wdns=" + caller.project));
    for (String variable : List.of("CURL_CA_BUNDLE", "GIT_SSL_CAINFO", "NODE_EXTRA_CA_CERTS")) {
      caller.environment.put(variable, folder + "/cert.pem");
    }
    Files.writeString(folder.resolve("log"), "");
  }

  /** Has a further name lead to the hosts' servers. */
  public void addName(String name) throws IOException {
    Files.writeString(
        folder.resolve("hosts"), "203.0.113.10 " + name + "\n", StandardOpenOption.APPEND);
  }

  /** Shows a folder at a second place, on the machine alone. */
  public void mount(Path source, Path target) throws IOException, InterruptedException {
    List<String> command = entering(machine, "--mount");
    command.addAll(List.of("mount", "--bind", "-o", "ro", source.toString(), target.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
  }

  /** Starts a further server among the hosts. */
  public Process serve(String script, Path in) throws IOException {
    List<String> command = entering(internet);
    command.addAll(List.of("bash", "-c", "PATH=$PATH:/usr/sbin; " + script));
    return new ProcessBuilder(command)
        .directory(in.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(in.resolve("server.log").toFile()))
        .start();
  }

  /** Returns what has reached the hosts. */
  public List<String> log() throws IOException {
    return Files.readAllLines(folder.resolve("log"));
  }

  private static List<String> entering(String target, String... more) {
    List<String> command =
        new ArrayList<>(List.of("/usr/bin/nsenter", "--target", target, "--net"));
    command.addAll(List.of(more));
    if (!Caller.ROOT) {
      command.addAll(List.of("--user", "--preserve-credentials"));
    }
    return command;
  }
}
