package dev.hostgate.sandbox.exclusion;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The programs that start no other, and contact only the hosts in their arguments. Each has a model
 * that reports those hosts. The models' option parser is not used here, because it is made to get
 * past what it does not know.
 */
final class AuditedPrograms {
  /** printf and test are left out, since they can set or evaluate a variable. */
  private static final Set<String> BUILTINS = Set.of(":", "echo", "false", "true");

  /** These are accepted with any arguments. sort is left out, since it can start a compressor. */
  private static final Set<String> OFFLINE =
      Set.of("cat", "cut", "grep", "head", "sleep", "tail", "tr", "wc");

  private static final String NUMBER = "\\d++(?:\\.\\d++)?";
  private static final String HOST = "[\\w:][\\w.:-]*+";
  private static final String RECORD_TYPE = "(?i:A|AAAA|CAA|CNAME|MX|NS|PTR|SOA|SRV|TXT)";

  /** A value may not have a line break, which would start another header. */
  private static final String LINE = "[^\\p{Cntrl}]*+";

  /** A URL may have no user name and no glob, so that there is only one way to read the host. */
  private static final String URL =
      "https?://\\w[\\w.-]*+(?::\\d++)?(?:[/?#][\\p{Graph}&&[^\\[\\]{}\\\\]]*+)?";

  /** Other headers can name another site at the same address, or frame a second request. */
  private static final String HEADER =
      "(?i:Accept|Accept-Language|Authorization|Cache-Control|Content-Type|User-Agent):" + LINE;

  private static final AllowedUsage CURL =
      new AllowedUsage(URL, Integer.MAX_VALUE)
          .flags("-4 -6 -f -i -I -O -s -S -v --compressed --fail --fail-with-body --head")
          .flags("--include --no-progress-meter --remote-name --show-error --silent --verbose")
          .options("-m --max-time --connect-timeout --retry", NUMBER)
          .options("-o --output -w --write-out -A --user-agent", LINE)
          .options("-d --data --data-binary --data-raw --json", "(?s).*+")
          .options("-X --request", "DELETE|GET|HEAD|OPTIONS|PATCH|POST|PUT")
          .options("-H --header", HEADER);

  private static final AllowedUsage DIG =
      new AllowedUsage(
              "@?" + HOST + "|\\+(?:no)?(?:all|answer|short|stats|tcp)|\\+(?:time|tries)=\\d++",
              Integer.MAX_VALUE)
          .flags("-4 -6")
          .options("-t", RECORD_TYPE);

  /** A second operand would be a hop on the way. */
  private static final AllowedUsage PING =
      new AllowedUsage(HOST, 1).flags("-4 -6 -D -n -q -v").options("-c -i -s -t -w -W", NUMBER);

  private static final AllowedUsage TRACEROUTE =
      new AllowedUsage(HOST, 1).flags("-4 -6 -I -n").options("-f -m -q -w", NUMBER);

  /** nslookup is left out, since it can take commands from its input. */
  private static final Map<String, AllowedUsage> CLIENTS =
      Map.of(
          "curl", CURL,
          "dig", DIG,
          "host", new AllowedUsage(HOST, 2).flags("-4 -6").options("-t", RECORD_TYPE),
          "ping", PING,
          "ping6", PING,
          "tracepath", new AllowedUsage(HOST, 1).flags("-4 -6 -b -n").options("-m", NUMBER),
          "traceroute", TRACEROUTE,
          "traceroute6", TRACEROUTE);

  private AuditedPrograms() {}

  static boolean isBuiltin(String program) {
    return BUILTINS.contains(program);
  }

  /** Tells whether the program is on the list, and these arguments keep it to its audited use. */
  static boolean accepts(String program, List<String> arguments) {
    AllowedUsage usage = CLIENTS.get(program);
    return usage == null
        ? BUILTINS.contains(program) || OFFLINE.contains(program)
        : usage.accepts(arguments);
  }
}
