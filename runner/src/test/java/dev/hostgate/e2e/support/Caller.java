package dev.hostgate.e2e.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Somebody who calls the launcher, with a project, a home and a PATH of their own. */
public final class Caller {
  public static final boolean ROOT = System.getProperty("user.name").equals("root");

  private static final String SYSTEM_PATH = System.getenv("PATH") + ":/usr/sbin:/sbin";
  private static final List<String> TOOLS =
      List.of(
          ("bash cat chmod chown cp curl env grep id ip ln mkdir mkfifo mv rm script setpriv setsid"
                  + " sleep sort stat touch")
              .split(" "));

  /** JUnit would warn of each link in {@link #bin} as it cleans up. Loggers are held weakly. */
  private static final Logger CLEANUP = Logger.getLogger("org.junit.jupiter.engine.extension");

  static {
    CLEANUP.setLevel(Level.SEVERE);
  }

  public final Path scratch;
  public final Path project;
  public final Path bin;
  public final Map<String, String> environment = new HashMap<>();
  private final List<String> prefix = new ArrayList<>();

  /** Makes a caller who has no sandbox program. Scripts find the launcher in $HOSTGATE. */
  public Caller(Path scratch) throws IOException, InterruptedException {
    this.scratch = scratch.toRealPath();
    Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
    project = sharedFolder("project");
    bin = sharedFolder("bin");
    for (String tool : TOOLS) {
      install(tool);
    }
    environment.put("PATH", bin.toString());
    environment.put("HOME", sharedFolder("home").toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HOSTGATE", CheckoutCopy.launcher().toString());
    // A user may have only so many servers, and some tests leave one behind with its copy.
    environment.put("HOSTGATE_SERVER_IDLE", "15");
  }

  /** Puts a program of this machine on PATH, or skips the test if there is none. */
  public Caller install(String name) throws IOException {
    for (String folder : SYSTEM_PATH.split(":")) {
      if (Files.isExecutable(Path.of(folder, name))) {
        Files.createSymbolicLink(bin.resolve(name), Path.of(folder, name));
        return this;
      }
    }
    assumeTrue(false, name + " is not installed");
    return this;
  }

  /** Installs a sandbox program, or skips the test if this machine does not let it work. */
  public Caller withSandbox(String name) throws IOException, InterruptedException {
    install(name);
    Outcome trial =
        script(
            name.equals("bwrap")
                ? "bwrap --dev-bind / / --unshare-net --unshare-pid --proc /proc bash -c :"
                : "unshare --map-root-user --net --pid --fork --mount-proc bash -c :");
    assumeTrue(trial.status() == 0, name + " does not work here: " + trial.err());
    return this;
  }

  /** Puts a program that changes namespaces before all others. */
  public void enter(List<String> command) {
    prefix.addAll(0, command);
  }

  /** Drops root. The launcher must be one that any user can reach. */
  public Caller asNobody() {
    String setpriv = bin.resolve("setpriv").toString();
    prefix.addAll(List.of(setpriv, "--reuid=65534", "--regid=65534", "--clear-groups"));
    return this;
  }

  /** Writes a bash script that stands in for a program. */
  public void mock(Path program, String body) throws IOException {
    Files.createDirectories(program.getParent());
    Files.deleteIfExists(program);
    Files.writeString(program, "#!/bin/bash -p\n" + body + "\n");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  public String launcher() {
    return environment.get("HOSTGATE");
  }

  public Outcome hostgate(String... arguments) throws IOException, InterruptedException {
    return script("exec \"$HOSTGATE\" \"$@\"", arguments);
  }

  public Outcome script(String script, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(prefix);
    // Maven may itself have been started in the background, with INT ignored.
    command.addAll(List.of(bin.resolve("env").toString(), "--default-signal"));
    command.addAll(List.of("bash", "--norc", "-c", script, "test"));
    command.addAll(List.of(arguments));
    Path out = Files.createTempFile(scratch, "out", "");
    Path err = Files.createTempFile(scratch, "err", "");
    ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    if (!process.waitFor(2, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      fail("still running: " + script + "\n" + Files.readString(err, ISO_8859_1));
    }
    return new Outcome(
        process.exitValue(), Files.readString(out, ISO_8859_1), Files.readString(err, ISO_8859_1));
  }

  private Path sharedFolder(String name) throws IOException {
    Path folder = Files.createDirectory(scratch.resolve(name));
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
  }
}
