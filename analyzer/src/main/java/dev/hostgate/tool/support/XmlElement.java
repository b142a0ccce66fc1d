package dev.hostgate.tool.support;

import static java.util.Objects.requireNonNullElse;

import dev.hostgate.document.DecodedText;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An element of an XML file. DTDs are not read, and an entity that one would define is a hole. */
public final class XmlElement {
  public static final XmlElement MISSING = new XmlElement("", "");

  private static final int MAX_DEPTH = 200;

  private final String name;
  private final String origin;
  private final StringBuilder text = new StringBuilder();
  private final List<XmlElement> children = new ArrayList<>();
  private final Map<String, String> attributes = new HashMap<>();

  private XmlElement(String name, String origin) {
    this.name = name;
    this.origin = origin;
  }

  /**
   * Returns the root element. A malformed file is reported as unresolved, and counts as missing.
   */
  public static XmlElement read(ToolCall call, FileRef file) {
    String source = file.readConfig();
    if (source == null) {
      return MISSING;
    }
    XmlElement root = parseOrNull(source, file.toString());
    if (root == null) {
      call.unresolved(file + " is not well-formed XML");
      return MISSING;
    }
    return root;
  }

  /** Returns the root element, which is missing if the text is malformed. */
  public static XmlElement parse(String source) {
    return requireNonNullElse(parseOrNull(source, ""), MISSING);
  }

  private static @Nullable XmlElement parseOrNull(String source, String file) {
    try {
      return parse(StringUtils.stripStart(DecodedText.withoutMark(source), " \t\r\n"), file);
    } catch (XMLStreamException | MissingResourceException malformed) {
      // The JDK lacks the message for one fault in a DTD, and throws the second instead.
      return null;
    }
  }

  private static XmlElement parse(String source, String file) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(source));
    String shown = file + ":";
    XmlElement document = new XmlElement("", "");
    Deque<XmlElement> open = new ArrayDeque<>(List.of(document));
    while (reader.hasNext()) {
      switch (reader.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          if (open.size() > MAX_DEPTH) {
            throw new XMLStreamException("nested too deeply");
          }
          XmlElement element =
              new XmlElement(reader.getLocalName(), shown + reader.getLocation().getLineNumber());
          for (int i = 0; i < reader.getAttributeCount(); i++) {
            element.attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
          }
          open.getFirst().children.add(element);
          open.push(element);
        }
        case XMLStreamConstants.END_ELEMENT -> open.pop();
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
            open.getFirst().text.append(reader.getText());
        case XMLStreamConstants.ENTITY_REFERENCE -> open.getFirst().text.append(Hole.ANY.mark());
        default -> {}
      }
    }
    return document.children.isEmpty() ? MISSING : document.children.get(0);
  }

  public boolean isPresent() {
    return !name.isEmpty();
  }

  public String name() {
    return name;
  }

  /** Follows the first child of each name. */
  public XmlElement get(String... path) {
    XmlElement at = this;
    for (String step : path) {
      at =
          at.children.stream().filter(child -> child.name.equals(step)).findFirst().orElse(MISSING);
    }
    return at;
  }

  public List<XmlElement> children() {
    return children;
  }

  /** Returns an attribute's value, or an empty string. */
  public String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  public String text() {
    return text.toString().strip();
  }

  /** Returns {@code file:line}. */
  public String origin() {
    return origin;
  }
}
