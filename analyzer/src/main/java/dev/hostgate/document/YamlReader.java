package dev.hostgate.document;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads YAML, with aliases and merge keys. Every scalar but null is a string. */
final class YamlReader {
  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();

  private final String file;

  /** An alias shares its anchor's value, so that nested aliases do not multiply. */
  private final IdentityHashMap<Node, DocumentNode> converted = new IdentityHashMap<>();

  private YamlReader(String file) {
    this.file = file;
  }

  static DocumentNode read(String text, String file) throws MalformedDocumentException {
    try {
      Iterator<Node> documents = new Compose(SETTINGS).composeAllFromString(text).iterator();
      return documents.hasNext()
          ? new YamlReader(file).value(documents.next(), 0)
          : DocumentNode.MISSING;
    } catch (YamlEngineException e) {
      int line =
          e instanceof MarkedYamlEngineException marked
              ? marked.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0)
              : 0;
      throw new MalformedDocumentException(DocumentFormat.YAML, file, line);
    }
  }

  private DocumentNode value(Node node, int depth) throws MalformedDocumentException {
    DocumentNode data = converted.get(node);
    if (data == null) {
      data = convert(node, depth);
      converted.put(node, data);
    }
    return data;
  }

  private DocumentNode convert(Node node, int depth) throws MalformedDocumentException {
    int line = node.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
    if (depth > DocumentFormat.MAX_DEPTH) {
      throw new MalformedDocumentException(DocumentFormat.YAML, file, line);
    }
    if (node instanceof MappingNode mapping) {
      Map<String, DocumentNode> entries = new LinkedHashMap<>();
      for (NodeTuple tuple : mapping.getValue()) {
        String key = value(tuple.getKeyNode(), depth + 1).textOr("");
        DocumentNode value = value(tuple.getValueNode(), depth + 1);
        if (key.equals("<<")) {
          for (DocumentNode merged :
              value.type() == DocumentNode.Type.MAP ? List.of(value) : value.items()) {
            merged.entries().forEach(entries::putIfAbsent);
          }
        } else {
          entries.put(key, value);
        }
      }
      return DocumentNode.map(entries, file, line);
    }
    if (node instanceof SequenceNode sequence) {
      List<DocumentNode> items = new ArrayList<>();
      for (Node item : sequence.getValue()) {
        items.add(value(item, depth + 1));
      }
      return DocumentNode.list(items, file, line);
    }
    DocumentNode.Type type =
        node.getTag().equals(Tag.NULL) ? DocumentNode.Type.NULL : DocumentNode.Type.STRING;
    return DocumentNode.scalar(type, ((ScalarNode) node).getValue(), file, line);
  }
}
