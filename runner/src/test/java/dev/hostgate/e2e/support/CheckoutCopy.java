package dev.hostgate.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The repository under test, built by its own launcher, and copies of it. */
public final class CheckoutCopy {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root")).normalize();
  private static final Map<String, Path> SHARED = new HashMap<>();

  private CheckoutCopy() {}

  /** Returns the launcher of a copy that any user can read, and whose server the tests share. */
  public static Path launcher() throws IOException, InterruptedException {
    return shared("a copy", "");
  }

  /**
   * Returns the same, with the C code built under the address and undefined-behaviour sanitizers.
   */
  public static Path sanitizedLauncher() throws IOException, InterruptedException {
    return shared(
        "sanitized",
        """
        "$1/runner/src/build/compile-launcher.sh" "$1/target/builds/current/hostgate" -g -O1 \\
          -fsanitize=address,undefined -fno-sanitize-recover=all runner/src/test/c/sanitizer_options.c
        """);
  }

  private static synchronized Path shared(String name, String change)
      throws IOException, InterruptedException {
    if (!SHARED.containsKey(name)) {
      Path folder = Files.createTempDirectory("hostgate-test");
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
      Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(folder)));
      Path launcher = copyTo(folder.resolve(name));
      execute("bash", "-c", change, "bash", launcher.getParent().toString());
      SHARED.put(name, launcher);
    }
    return SHARED.get(name);
  }

  private static void remove(Path folder) {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies the sources and their current build into a new folder, and returns its launcher. */
  public static Path copyTo(Path folder) throws IOException, InterruptedException {
    execute(
        "bash",
        "-c",
        """
        ./hostgate check --batch </dev/null && mkdir "$1" &&
          cp -a --parents hostgate pom.xml .mvn */pom.xml */src/main runner/src/build \\
            target/builds/{current,"$(readlink target/builds/current)"} "$1" &&
          chmod -R a+rX "$1"
        """,
        "bash",
        folder.toString());
    return folder.resolve("hostgate");
  }

  private static void execute(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(ROOT.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.redirectErrorStream(true).start();
    assertThat(process.waitFor(15, TimeUnit.MINUTES)).isTrue();
    assertThat(process.exitValue()).as(process.inputReader().lines().toList().toString()).isZero();
  }
}
