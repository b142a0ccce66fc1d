package dev.hostgate.tool.code;

import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the strings that network libraries take for a destination. */
final class ServerStrings {
  private static final int MAX_LENGTH = 2048;
  private static final Pattern DOTTED_NAME_THEN_HOLE =
      Pattern.compile("((?:[\\w-]++\\.)++[a-zA-Z]{2,}+|localhost)" + Hole.ANY.mark() + "++");

  /** Tells a connection string from a query that has {@code host=} in it. */
  private static final Pattern FIRST_KEY = Pattern.compile("\\w++(?: \\w++)?=");

  private static final Pattern HOST_KEY =
      Pattern.compile("(?i)(?:^|[\\s;])(?:host|server|data source)=(?:tcp:)?'?([^\\s;']++)");
  private static final Pattern PORT_KEY = Pattern.compile("(?i)(?:^|[\\s;])port='?(\\d++)");
  private static final Pattern MYSQL_FOR_GO = Pattern.compile("(?:^|@)tcp\\(([^)]++)\\)");

  private ServerStrings() {}

  /** Returns a URL's servers, or those of a database's connection string; none for other text. */
  static List<Url> ofUrl(PartialString written) {
    PartialString text = written.substring(0, Math.min(written.length(), MAX_LENGTH)).strip();
    String scheme = Url.schemeOf(text);
    if (scheme == null) {
      return ofConnectionString(text);
    }
    Url url = Url.parse(text, scheme);
    PartialString authority =
        url.writtenPort().isEmpty() ? url.host() : url.host().plus(":").plus(url.writtenPort());
    return authority.split(',').stream().map(server -> server(scheme, server)).toList();
  }

  /** Like {@link #ofUrl}, but takes any other text for {@code host} or {@code host:port}. */
  static List<Url> ofHost(PartialString text) {
    if (text.contains("://") || text.contains("=")) {
      return ofUrl(text);
    }
    return text.length() > MAX_LENGTH || text.contains("/")
        ? List.of()
        : text.split(',').stream().map(server -> server("", server.strip())).toList();
  }

  private static List<Url> ofConnectionString(PartialString text) {
    Matcher mysql = MYSQL_FOR_GO.matcher(text.chars());
    if (mysql.find()) {
      return List.of(server("mysql", text.derive(mysql.group(1))));
    }
    Matcher host = HOST_KEY.matcher(text.chars());
    if (!FIRST_KEY.matcher(text.chars()).lookingAt()
        || !host.find()
        || host.group(1).startsWith("/")) {
      return List.of();
    }
    // SQL Server writes host,port.
    String server = host.group(1).replaceFirst(",(\\d+)$", ":$1");
    Matcher port = PORT_KEY.matcher(text.chars());
    String ending = port.find() ? ":" + port.group(1) : "";
    return text.derive(server).split(',').stream()
        .map(each -> server("", each.plus(ending)))
        .toList();
  }

  /** An unknown value straight after a whole name or port is taken for the path. */
  private static Url server(String scheme, PartialString authority) {
    HostPort parts = HostPort.parse(authority);
    Matcher name = DOTTED_NAME_THEN_HOLE.matcher(parts.host().chars());
    PartialString host = name.matches() ? parts.host().derive(name.group(1)) : parts.host();
    PartialString port = parts.writtenPort();
    if (!port.isKnown()) {
      String digits = port.knownPrefix();
      port = port.derive(digits.isEmpty() ? String.valueOf(Hole.NUMBER.mark()) : digits);
    }
    return new Url(scheme, PartialString.EMPTY, host, port, PartialString.EMPTY);
  }
}
