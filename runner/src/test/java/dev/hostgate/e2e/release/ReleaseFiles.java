package dev.hostgate.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What {@code ./release} builds. The first test that asks for a file waits for that build. */
final class ReleaseFiles {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root")).normalize();
  private static boolean built;

  private ReleaseFiles() {}

  /** Returns the one file whose name has this ending. */
  static synchronized Path find(String ending) throws Exception {
    if (!built) {
      ProcessBuilder builder = new ProcessBuilder(ROOT.resolve("release").toString());
      builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
      Process process = builder.redirectErrorStream(true).start();
      String printed = String.join("\n", process.inputReader().lines().toList());
      assertThat(process.waitFor()).as(printed).isZero();
      built = true;
    }
    try (Stream<Path> files = Files.list(ROOT.resolve("target/release"))) {
      return files
          .filter(file -> file.toString().endsWith(ending))
          .collect(MoreCollectors.onlyElement());
    }
  }
}
