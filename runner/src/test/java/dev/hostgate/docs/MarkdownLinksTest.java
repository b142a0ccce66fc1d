package dev.hostgate.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MarkdownLinksTest {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root")).normalize();

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"));
        Stream<Path> data = Files.walk(ROOT.resolve("testdata"), 2)) {
      return Stream.concat(top, Stream.concat(docs, data))
          .filter(file -> file.toString().endsWith(".md"))
          .map(ROOT::relativize)
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyRelativeLinkLeadsToAFileAndItsHeading(Path name) throws IOException {
    Path page = ROOT.resolve(name);
    List<String> broken = new ArrayList<>();
    for (Node node : nodes(page)) {
      String destination =
          node instanceof Link link
              ? link.getDestination()
              : node instanceof Image image ? image.getDestination() : null;
      if (destination != null && !resolves(page, URI.create(destination))) {
        broken.add(destination);
      }
    }
    assertThat(broken).as("broken links in %s", name).isEmpty();
  }

  private static boolean resolves(Path page, URI link) throws IOException {
    if (link.isAbsolute()) {
      return true;
    }
    Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null || anchors(target).contains(link.getFragment()));
  }

  /** Names each heading as GitHub does. */
  private static List<String> anchors(Path page) throws IOException {
    return nodes(page).stream()
        .filter(Heading.class::isInstance)
        .map(TextContentRenderer.builder().build()::render)
        .map(text -> text.strip().toLowerCase(Locale.ROOT))
        .map(text -> text.replaceAll("[^\\p{L}\\p{N} _-]", "").replace(' ', '-'))
        .toList();
  }

  private static List<Node> nodes(Path page) throws IOException {
    return withDescendants(Parser.builder().build().parse(Files.readString(page))).toList();
  }

  private static Stream<Node> withDescendants(Node node) {
    Stream<Node> children =
        Stream.iterate(node.getFirstChild(), child -> child != null, Node::getNext);
    return Stream.concat(Stream.of(node), children.flatMap(MarkdownLinksTest::withDescendants));
  }
}
