package dev.hostgate.sandbox.exclusion;

import com.google.common.base.Ascii;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.workspace.Workspace;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Recognises commands that connect only to the hosts in their arguments. Once those hosts are
 * allowed, such a command can have the machine's network without a filter. Missing one only means
 * that it is filtered, but a false match is a leak, so any doubt gives no.
 */
public final class AuditedCommand {
  /** Longer commands are rarely plain chains, and would be parsed a second time for nothing. */
  private static final int MAX_LENGTH = 2000;

  private static final List<String> SYSTEM_FOLDERS =
      List.of("/usr/bin", "/bin", "/usr/sbin", "/sbin");

  /** Whoever can write one of these files controls name resolution, or what every program loads. */
  private static final List<String> SYSTEM_FILES =
      List.of("/etc/hosts", "/etc/resolv.conf", "/etc/nsswitch.conf", "/etc/ld.so.preload");

  private static final Pattern UNSAFE_VARIABLE =
      Pattern.compile(
          String.join(
              "|",
              // These change what bash runs. An exported function is BASH_FUNC_name%%.
              "BASH_.*|BASHOPTS|SHELLOPTS|ENV|EXECIGNORE|POSIXLY_CORRECT|TEXTDOMAIN.*",
              // These make the loader or a library load code or configuration.
              "(?:LD|DYLD|GLIBC|GCONV|OPENSSL|GNUTLS|P11_KIT|GSS|SASL)_.*|KRB5.*|LOCPATH|NLSPATH",
              // These change name resolution, or where curl finds its options.
              "HOSTALIASES|LOCALDOMAIN|RES_OPTIONS|(?:RESOLV|CARES)_.*|CURL_(?!CA_BUNDLE$).*",
              // This one resolves findings on the assumption that connections are filtered.
              "HOSTGATE_HOSTS"),
          Pattern.DOTALL);

  private final Set<String> programs = new HashSet<>();

  private AuditedCommand() {}

  /**
   * Tells whether the command is a plain chain of the system's own {@link AuditedPrograms}, and
   * nothing in its surroundings changes what they do. It does not judge their hosts.
   *
   * @param view the environment and the files that the command will find
   * @param writableFolders the absolute paths below which a sandboxed command can write
   */
  public static boolean matches(String command, Workspace view, List<String> writableFolders) {
    if (command.length() > MAX_LENGTH) {
      return false;
    }
    Script script = Bash.parse(command);
    AuditedCommand audit = new AuditedCommand();
    try {
      return script.error() == null
          && audit.allArePlain(script.lines())
          && !audit.programs.isEmpty()
          && isHarmless(view.environment())
          && audit.runsAsAudited(view, new ProgramLookup(view, writableFolders));
    } catch (InvalidPathException unnameable) {
      // The JVM's locale cannot encode some folder's name, so nothing is known about it.
      return false;
    }
  }

  private boolean allArePlain(List<Command> commands) {
    for (Command command : commands) {
      if (!isPlain(command)) {
        return false;
      }
    }
    return true;
  }

  private boolean isPlain(Command command) {
    if (command instanceof Command.Simple simple) {
      return simple.assignments().isEmpty()
          && areHarmlessRedirects(simple.redirects())
          && callsAudited(simple.words());
    } else if (command instanceof Command.Sequence sequence) {
      return allArePlain(sequence.commands());
    } else if (command instanceof Command.AndOr chain) {
      return isPlain(chain.first())
          && chain.rest().stream().allMatch(link -> isPlain(link.command()));
    }
    return command instanceof Command.Pipeline pipeline && allArePlain(pipeline.stages());
  }

  private boolean callsAudited(List<Word> words) {
    List<String> texts = new ArrayList<>();
    for (Word word : words) {
      LiteralWords spelling = new LiteralWords(word);
      if (!spelling.isFixed()) {
        return false;
      }
      texts.add(spelling.text());
    }
    if (texts.isEmpty()) {
      return false;
    }
    programs.add(texts.get(0));
    return AuditedPrograms.accepts(texts.get(0), texts.subList(1, texts.size()));
  }

  /** Accepts only redirections to /dev/null, since bash treats some file names as sockets. */
  private static boolean areHarmlessRedirects(List<Redirect> redirects) {
    for (Redirect redirect : redirects) {
      String target = new LiteralWords(redirect.target()).text();
      boolean harmless =
          switch (redirect.operator()) {
            case HEREDOC, HERE_STRING -> false;
            case DUPLICATE_INPUT, DUPLICATE_OUTPUT -> target.matches("[12]");
            default -> target.equals("/dev/null");
          };
      String descriptor = redirect.descriptor();
      if (!harmless || (descriptor != null && !descriptor.matches("[012]"))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isHarmless(Map<String, String> environment) {
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      // With a slash, a locale is loaded from a file.
      boolean locale = name.startsWith("LANG") || name.startsWith("LC_");
      if (UNSAFE_VARIABLE.matcher(name).matches()
          || (locale && variable.getValue().contains("/"))) {
        return false;
      }
    }
    return true;
  }

  private boolean runsAsAudited(Workspace view, ProgramLookup lookup) {
    for (String program : programs) {
      if (!AuditedPrograms.isBuiltin(program) && !isSystemProgram(program, lookup)) {
        return false;
      }
    }
    for (String file : startUpFiles(view.environment())) {
      if (!file.startsWith("/")
          || lookup.mayBePlanted(file)
          || view.kind(file) != Workspace.Kind.MISSING) {
        return false;
      }
    }
    return !(programs.contains("curl") && hasProxy(view.environment()))
        && SYSTEM_FILES.stream().noneMatch(lookup::mayBePlanted);
  }

  /**
   * Tells whether this is the system's own program. Another file of that name may be a wrapper, and
   * a link may lead to any program.
   */
  private static boolean isSystemProgram(String name, ProgramLookup lookup) {
    String real = lookup.fixedProgram(name);
    for (String folder : SYSTEM_FOLDERS) {
      String own = folder + "/" + name;
      // Debian installs traceroute as traceroute.db, behind its alternatives.
      if (own.equals(real) || (name.startsWith("traceroute") && (own + ".db").equals(real))) {
        return true;
      }
    }
    return false;
  }

  /** Returns each file from which some version of one of the programs takes more arguments. */
  private List<String> startUpFiles(Map<String, String> environment) {
    // Without HOME the paths are relative, so the command is not accepted.
    String home = environment.getOrDefault("HOME", ".");
    List<String> files = new ArrayList<>();
    if (programs.contains("dig")) {
      files.add(home + "/.digrc");
    }
    if (programs.contains("curl")) {
      // curl also tries the account's home folder, whatever HOME says.
      for (String folder : List.of(home, System.getProperty("user.home", "."))) {
        files.addAll(List.of(folder + "/.curlrc", folder + "/.config/curlrc"));
      }
      String config = environment.getOrDefault("XDG_CONFIG_HOME", "");
      if (!config.isEmpty()) {
        files.addAll(List.of(config + "/.curlrc", config + "/curlrc"));
      }
    }
    return files;
  }

  private static boolean hasProxy(Map<String, String> environment) {
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = Ascii.toLowerCase(variable.getKey());
      if (List.of("http_proxy", "https_proxy", "all_proxy").contains(name)
          && !variable.getValue().isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
