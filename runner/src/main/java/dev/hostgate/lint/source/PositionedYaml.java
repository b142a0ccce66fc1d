package dev.hostgate.lint.source;

import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads YAML into {@link PositionedNode}s, with aliases and merge keys. */
public final class PositionedYaml {
  /** An alias shares its anchor's value, so any number of them takes no more room. */
  private static final LoadSettings SETTINGS =
      LoadSettings.builder()
          .setCodePointLimit(Integer.MAX_VALUE)
          .setMaxAliasesForCollections(Integer.MAX_VALUE)
          .build();

  private static final Pattern ANCHORS_AND_TAGS =
      Pattern.compile("(?:[&!]\\S*+(?:\\s++|#.*+)*+)*+");

  private final String text;

  /** The parser counts code points. These are its indices of those that take two chars. */
  private final int[] wide;

  private final IdentityHashMap<Object, PositionedNode> converted = new IdentityHashMap<>();

  private PositionedYaml(String text) {
    this.text = text;
    IntStream.Builder found = IntStream.builder();
    for (int i = 0, point = 0; i < text.length(); i = text.offsetByCodePoints(i, 1), point++) {
      if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
        found.add(point);
      }
    }
    wide = found.build().toArray();
  }

  public static List<PositionedNode> documents(String text) throws MalformedFileException {
    PositionedYaml reader = new PositionedYaml(text);
    List<PositionedNode> documents = new ArrayList<>();
    try {
      for (var document : new Compose(SETTINGS).composeAllFromString(text)) {
        documents.add(reader.convert(document, 0));
      }
    } catch (YamlEngineException e) {
      Mark mark =
          e instanceof MarkedYamlEngineException marked
              ? marked.getProblemMark().orElse(null)
              : null;
      throw mark == null
          ? new MalformedFileException("YAML", 0, 0)
          : new MalformedFileException("YAML", mark.getLine() + 1, mark.getColumn() + 1);
    }
    return documents;
  }

  private PositionedNode convert(org.snakeyaml.engine.v2.nodes.Node parsed, int depth)
      throws MalformedFileException {
    PositionedNode node = converted.get(parsed);
    if (node != null) {
      return node;
    }
    if (depth > PositionedNode.MAX_DEPTH) {
      throw new MalformedFileException("is nested more than " + PositionedNode.MAX_DEPTH + " deep");
    }
    node = new PositionedNode(offset(parsed.getStartMark()), offset(parsed.getEndMark()));
    if (parsed instanceof MappingNode mapping) {
      for (NodeTuple tuple : mapping.getValue()) {
        put(node, convert(tuple.getKeyNode(), depth + 1), convert(tuple.getValueNode(), depth + 1));
      }
    } else if (parsed instanceof SequenceNode sequence) {
      node.isReference = parsed.getTag().getValue().equals("!reference");
      for (var item : sequence.getValue()) {
        node.items.add(convert(item, depth + 1));
      }
    } else if (parsed instanceof ScalarNode scalar && !parsed.getTag().equals(Tag.NULL)) {
      node.text = locate(scalar, node.start);
    }
    converted.put(parsed, node);
    return node;
  }

  private static void put(PositionedNode mapping, PositionedNode key, PositionedNode value) {
    value.head = Math.min(value.head, key.start);
    if (!key.string().equals("<<")) {
      mapping.entries.put(key.string(), value);
      return;
    }
    for (PositionedNode merged : value.items.isEmpty() ? List.of(value) : value.items) {
      merged.entries.forEach(mapping.entries::putIfAbsent);
    }
  }

  private Snippet locate(ScalarNode scalar, int nodeStart) {
    Matcher properties = ANCHORS_AND_TAGS.matcher(text).region(nodeStart, text.length());
    int start = properties.lookingAt() ? properties.end() : nodeStart;
    String value = scalar.getValue();
    return switch (scalar.getScalarStyle()) {
      case DOUBLE_QUOTED ->
          ScalarPositions.locate(text, start + 1, value, ScalarPositions.Spelling.BACKSLASHES);
      case SINGLE_QUOTED ->
          ScalarPositions.locate(text, start + 1, value, ScalarPositions.Spelling.DOUBLED_QUOTES);
      case LITERAL, FOLDED ->
          ScalarPositions.locate(
              text, text.indexOf('\n', start) + 1, value, ScalarPositions.Spelling.LITERAL);
      default -> ScalarPositions.locate(text, start, value, ScalarPositions.Spelling.LITERAL);
    };
  }

  private int offset(Optional<Mark> mark) {
    int index = mark.map(Mark::getIndex).orElse(0);
    int found = Arrays.binarySearch(wide, index);
    return Math.min(text.length(), index + (found >= 0 ? found : -found - 1));
  }
}
