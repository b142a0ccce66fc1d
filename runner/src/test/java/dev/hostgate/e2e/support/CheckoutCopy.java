package dev.hostgate.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Copies of the repository that are already built. Maven names its output in {@code
 * hostgate.build}; without Maven, the tests get what {@code ./hostgate} built last.
 */
public final class CheckoutCopy {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root")).normalize();
  private static final String BUILD = System.getProperty("hostgate.build", "target/builds/current");

  private static Path shared;
  private static Path sanitized;

  private CheckoutCopy() {}

  /** Returns the launcher of a copy that any user can read, and whose server the tests share. */
  public static synchronized Path launcher() throws IOException, InterruptedException {
    if (shared == null) {
      Path folder = temporaryFolder().resolve("a copy");
      // The first call makes the class-data archive.
      execute(
          """
          build=$1/target/builds/build.test
          mkdir -p "$build"
          cp -R --parents hostgate pom.xml .mvn */pom.xml */src/main runner/src/build "$1"
          cp -R "$2"/{hostgate,hostgate.jar,lib} "$build"
          touch "$build/stamp"
          ln -s build.test "$1/target/builds/current"
          HOSTGATE_SERVER=off "$1/hostgate" --version
          chmod -R a+rX "$1"
          """,
          folder.toString(),
          BUILD);
      shared = folder.resolve("hostgate");
    }
    return shared;
  }

  /**
   * Returns the same, with the C code built under the address and undefined-behaviour sanitizers.
   */
  public static synchronized Path sanitizedLauncher() throws IOException, InterruptedException {
    if (sanitized == null) {
      Path launcher = copyTo(temporaryFolder().resolve("sanitized"));
      execute(
          """
          "$1/runner/src/build/compile-launcher.sh" "$1/target/builds/current/hostgate" -g -O1 \\
            -fsanitize=address,undefined -fno-sanitize-recover=all runner/src/test/c/sanitizer_options.c
          """,
          launcher.getParent().toString());
      sanitized = launcher;
    }
    return sanitized;
  }

  /** Makes a copy that a test may change, in a new folder, and returns its launcher. */
  public static Path copyTo(Path folder) throws IOException, InterruptedException {
    // The class-data archive serves only the very jar that it was made from. Across file systems
    // there is no link, and the copy's JVMs merely start more slowly.
    execute(
        """
        cp -a "$1" "$2"
        ln -f "$1/target/builds/current/hostgate.jar" "$2/target/builds/current/" || true
        """,
        launcher().getParent().toString(),
        folder.toString());
    return folder.resolve("hostgate");
  }

  private static Path temporaryFolder() throws IOException {
    Path folder = Files.createTempDirectory("hostgate-test");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(folder)));
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private static void remove(Path folder) {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void execute(String script, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-ec", script, "bash").directory(ROOT.toFile());
    builder.command().addAll(List.of(arguments));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.redirectErrorStream(true).start();
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    assertThat(process.exitValue()).as(process.inputReader().lines().toList().toString()).isZero();
  }
}
