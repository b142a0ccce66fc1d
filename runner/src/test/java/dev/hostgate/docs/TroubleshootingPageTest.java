package dev.hostgate.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class TroubleshootingPageTest {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root"));

  @Test
  void everyQuotedMessageIsInTheProduct() throws IOException {
    List<String> fixedParts =
        Files.readAllLines(ROOT.resolve("docs/troubleshooting.md")).stream()
            .filter(line -> line.startsWith("### "))
            .map(line -> StringUtils.substringBetween(line, "`"))
            .flatMap(Splitter.on('…').trimResults().omitEmptyStrings()::splitToStream)
            .toList();
    String code = String.join("\n", codeWithoutComments());

    assertThat(fixedParts).isNotEmpty().filteredOn(part -> !code.contains(part)).isEmpty();
  }

  /** Joins the string literals that are split over lines. */
  private static List<String> codeWithoutComments() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String module : List.of("analyzer", "runner")) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String code = Files.readString(file).replaceAll("(?m)^ *(//|/?\\*).*", "");
          texts.add(code.replaceAll("\"\\s*\\+\\s*\"", ""));
        }
      }
    }
    return texts;
  }
}
