package dev.hostgate.document;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentNode.Position;
import dev.hostgate.document.ScalarPositions.Spelling;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads YAML, with aliases and merge keys. Every scalar but null is a string. */
public final class YamlReader {
  private static final Pattern ANCHORS_AND_TAGS =
      Pattern.compile("(?:[&!]\\S*+(?:\\s++|#.*+)*+)*+");
  private static final Pattern ANCHOR = Pattern.compile("&\\S*+(?:\\s++|#.*+)*+");

  /** The library's own limit, which keeps the full tree of a small file small. */
  private static final int MAX_ALIASES = 50;

  private final DocumentSource source;

  /** An alias shares its anchor's value, so that nested aliases do not multiply. */
  private final IdentityHashMap<Node, DocumentNode> converted = new IdentityHashMap<>();

  private YamlReader(String text, String file) {
    source = new DocumentSource(file, text);
  }

  static DocumentNode first(String text, String file) throws MalformedDocumentException {
    List<DocumentNode> documents = new YamlReader(text, file).read(1, MAX_ALIASES);
    return documents.isEmpty() ? DocumentNode.MISSING : documents.get(0);
  }

  /**
   * Reads every document, with any number of aliases. A caller must not walk the whole tree except
   * by {@link DocumentNode#descendants}, which visits a shared value once.
   */
  public static List<DocumentNode> all(String text, String file) throws MalformedDocumentException {
    return new YamlReader(text, file).read(Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  static boolean hasTag(DocumentSource source, int start, String tag) {
    int at = source.skip(ANCHOR, start);
    int end = at + tag.length();
    return source.text.startsWith(tag, at)
        && (end == source.text.length() || Character.isWhitespace(source.text.charAt(end)));
  }

  private List<DocumentNode> read(int maxDocuments, int maxAliases)
      throws MalformedDocumentException {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setMaxAliasesForCollections(maxAliases)
            .build();
    List<DocumentNode> documents = new ArrayList<>();
    try {
      for (Node root :
          Iterables.limit(new Compose(settings).composeAllFromString(source.text), maxDocuments)) {
        documents.add(value(root, root, 0));
      }
    } catch (YamlEngineException e) {
      Mark mark =
          e instanceof MarkedYamlEngineException marked
              ? marked.getProblemMark().orElse(null)
              : null;
      throw mark == null
          ? new MalformedDocumentException(DocumentFormat.YAML, source.name, 0, 0)
          : new MalformedDocumentException(
              DocumentFormat.YAML, source.name, mark.getLine() + 1, mark.getColumn() + 1);
    }
    return documents;
  }

  /** {@code key} is the node itself if it has no key. */
  private DocumentNode value(Node node, Node key, int depth) throws MalformedDocumentException {
    DocumentNode value = converted.get(node);
    if (value == null) {
      int start = offset(node.getStartMark());
      if (depth > DocumentFormat.MAX_DEPTH) {
        throw new MalformedDocumentException(
            DocumentFormat.YAML,
            source.name,
            source.line(start),
            "is nested more than " + DocumentFormat.MAX_DEPTH + " deep");
      }
      value =
          convert(
              node,
              new Position(source, offset(key.getStartMark()), start, offset(node.getEndMark())),
              depth);
      converted.put(node, value);
    }
    return value;
  }

  private DocumentNode convert(Node node, Position at, int depth)
      throws MalformedDocumentException {
    if (node instanceof MappingNode mapping) {
      Map<String, DocumentNode> entries = new LinkedHashMap<>();
      for (NodeTuple tuple : mapping.getValue()) {
        String key = value(tuple.getKeyNode(), tuple.getKeyNode(), depth + 1).textOr("");
        DocumentNode value = value(tuple.getValueNode(), tuple.getKeyNode(), depth + 1);
        if (key.equals("<<")) {
          for (DocumentNode merged :
              value.type() == DocumentNode.Type.MAP ? List.of(value) : value.items()) {
            merged.entries().forEach(entries::putIfAbsent);
          }
        } else {
          entries.put(key, value);
        }
      }
      return DocumentNode.map(entries, at);
    }
    if (node instanceof SequenceNode sequence) {
      List<DocumentNode> items = new ArrayList<>();
      for (Node item : sequence.getValue()) {
        items.add(value(item, item, depth + 1));
      }
      return DocumentNode.list(items, at);
    }
    return node.getTag().equals(Tag.NULL)
        ? DocumentNode.scalar(DocumentNode.Type.NULL, "", at)
        : string((ScalarNode) node, at);
  }

  private DocumentNode string(ScalarNode scalar, Position at) {
    boolean hasProperties =
        scalar.getAnchor().isPresent() || source.text.startsWith("!", at.start());
    int start = hasProperties ? source.skip(ANCHORS_AND_TAGS, at.start()) : at.start();
    String text = scalar.getValue();
    return switch (scalar.getScalarStyle()) {
      case DOUBLE_QUOTED -> DocumentNode.string(text, at, start + 1, Spelling.BACKSLASHES);
      case SINGLE_QUOTED -> DocumentNode.string(text, at, start + 1, Spelling.DOUBLED_QUOTES);
      case LITERAL, FOLDED ->
          DocumentNode.string(text, at, source.text.indexOf('\n', start) + 1, Spelling.LITERAL);
      default -> DocumentNode.string(text, at, start, Spelling.LITERAL);
    };
  }

  private int offset(Optional<Mark> mark) {
    return mark.isEmpty() ? 0 : source.advance(0, mark.get().getIndex());
  }
}
