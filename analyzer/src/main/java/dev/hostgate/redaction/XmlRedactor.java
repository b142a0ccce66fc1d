package dev.hostgate.redaction;

import com.google.common.xml.XmlEscapers;
import java.io.StringReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes the redacted copy of Maven's or NuGet's settings, with each element on the line where it
 * was. A key is the path below the root, as in {@code mirrors/mirror/url}. The attributes of {@code
 * <add key="a">} in {@code config} have the key {@code config/a}.
 */
final class XmlRedactor {
  private static final int MAX_DEPTH = 200;
  private static final String PROPERTIES = "profiles/profile/properties/";

  private final String source;
  private final XMLStreamReader reader;
  private final SafeKeyFilter filter;
  private final StringBuilder kept = new StringBuilder();
  private int line = 1;

  private XmlRedactor(String source, XMLStreamReader reader, SafeKeyFilter filter) {
    this.source = source;
    this.reader = reader;
    this.filter = filter;
  }

  /** Returns null if the text is malformed. */
  static @Nullable String of(String text, SafeKeyFilter filter) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(text.strip()));
      XmlRedactor redactor = new XmlRedactor(text, reader, filter);
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamConstants.START_ELEMENT) {
          redactor.element("", 0);
        }
      }
      return redactor.kept + "\n";
    } catch (XMLStreamException malformed) {
      return null;
    }
  }

  /** Reads to the element's end, and tells whether any of it is kept. */
  private boolean element(String key, int depth) throws XMLStreamException {
    if (depth > MAX_DEPTH) {
      throw new XMLStreamException("nested too deeply");
    }
    int startLength = kept.length();
    int startLine = line;
    for (; line < reader.getLocation().getLineNumber(); line++) {
      kept.append('\n');
    }
    String name = reader.getLocalName();
    String attributes = attributes(key);
    kept.append('<').append(name).append(attributes).append('>');
    StringBuilder text = new StringBuilder();
    boolean leaf = true;
    boolean any = depth == 0 || !attributes.isEmpty();
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        leaf = false;
        any |= element((depth == 0 ? "" : key + "/") + reader.getLocalName(), depth + 1);
      } else if (reader.isCharacters() || reader.getEventType() == XMLStreamConstants.CDATA) {
        text.append(reader.getText());
      }
    }
    String value = leaf ? value(key, name, text.toString().strip()) : null;
    if (value == null && !any) {
      kept.setLength(startLength);
      line = startLine;
      return false;
    }
    kept.append(value == null ? "" : XmlEscapers.xmlContentEscaper().escape(value));
    kept.append("</").append(name).append('>');
    return true;
  }

  private String attributes(String path) {
    String setting = reader.getAttributeValue(null, "key");
    String key =
        setting == null ? path : StringUtils.substringBeforeLast(path, "/") + "/" + setting;
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < reader.getAttributeCount() && filter.keeps(key); i++) {
      String value = SafeKeyFilter.withoutLogin(reader.getAttributeValue(i));
      text.append(' ').append(reader.getAttributeLocalName(i));
      text.append("=\"").append(XmlEscapers.xmlAttributeEscaper().escape(value)).append('"');
    }
    return text.toString();
  }

  /** A property may hold anything. One that holds an address, or is part of one, must stay. */
  private @Nullable String value(String key, String name, String text) {
    boolean routes =
        key.startsWith(PROPERTIES)
            && ((text.contains("://") && isRepository(name)) || isInUrl(name));
    return routes ? SafeKeyFilter.withoutLogin(text) : filter.value(key, text);
  }

  private static boolean isRepository(String property) {
    return property.matches("(?i).*(repo|nexus|artifactory|mirror|registry|host|root).*");
  }

  private boolean isInUrl(String property) {
    String[] urls = StringUtils.substringsBetween(source, "<url>", "</url>");
    for (String url : urls == null ? new String[0] : urls) {
      if (SafeKeyFilter.withoutLogin(url).contains("${" + property + "}")) {
        return !SecretNames.isSecret(property);
      }
    }
    return false;
  }
}
