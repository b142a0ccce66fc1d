package dev.hostgate.tool.shells;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ShellStart;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A shell's command line. Its entry's {@code dialect} is {@code bash}; {@code posix}; or {@code
 * foreign} for a shell whose code is read as bash although it may mean something else.
 */
public final class ShellModel implements ToolModel {
  private static final List<String> LOGIN_FILES =
      List.of(".bash_profile", ".bash_login", ".profile");

  private final String dialect;

  public ShellModel(DocumentNode entry) {
    this.dialect = entry.get("dialect").textOr("posix");
  }

  @Override
  public void analyse(ToolCall call) {
    Set<String> flags = new HashSet<>();
    List<PartialString> operands = parse(call.args(), flags);
    if (flags.contains("--version")
        || flags.contains("--help")
        || (flags.contains("noexec") && !flags.contains("-i"))) {
      return;
    }
    if (!operands.isEmpty()
        && !flags.contains("-c")
        && !flags.contains("-s")
        && ToolCatalog.coversScript(call.file(operands.get(0)).name())) {
      List<PartialString> argv = new ArrayList<>(operands);
      argv.set(0, call.file(operands.get(0)).path());
      call.launch(argv).exec();
      return;
    }
    if (dialect.equals("foreign") || readsStartupFiles(call, flags)) {
      call.opaque();
    }
    if (!dialect.equals("bash") || flags.contains("--posix")) {
      flags.add("posix");
    }
    if (flags.contains("-i") || flags.contains("posix")) {
      flags.add("expand_aliases");
    }
    if (!dialect.equals("bash")) {
      flags.add(dialect.equals("posix") ? "xpg_echo" : "lastpipe");
    }
    call.interpret(start(call, operands, flags));
  }

  private ShellStart start(ToolCall call, List<PartialString> operands, Set<String> flags) {
    boolean bash = dialect.equals("bash");
    PartialString name = PartialString.of(call.program());
    if (flags.contains("-c")) {
      PartialString command = operands.isEmpty() ? PartialString.EMPTY : operands.get(0);
      List<PartialString> rest = operands.subList(Math.min(2, operands.size()), operands.size());
      if (operands.size() > 1 && operands.get(1).maySplit()) {
        rest = operands.subList(1, operands.size());
      }
      return new ShellStart(
          command, null, operands.size() > 1 ? operands.get(1) : name, rest, flags, bash);
    }
    if (flags.contains("-s") || operands.isEmpty()) {
      return new ShellStart(null, null, name, operands, flags, bash);
    }
    return new ShellStart(
        null, operands.get(0), operands.get(0), operands.subList(1, operands.size()), flags, bash);
  }

  /** A person's start-up files are not followed: they are mostly code that cannot be analysed. */
  private static boolean readsStartupFiles(ToolCall call, Set<String> flags) {
    if (flags.contains("-i") && !flags.contains("--norc")) {
      return true;
    }
    return (flags.contains("-l") || flags.contains("--login"))
        && !flags.contains("--noprofile")
        && LOGIN_FILES.stream().anyMatch(name -> call.home().resolve(name).exists());
  }

  /** Collects each option as written and by its long name, and returns the operands. */
  private static List<PartialString> parse(List<PartialString> args, Set<String> flags) {
    int next = 0;
    while (next < args.size()
        && (args.get(next).startsWith("-") || args.get(next).startsWith("+"))) {
      String arg = args.get(next++).chars();
      if (arg.equals("-") || arg.equals("--")) {
        break;
      }
      if (arg.startsWith("--")) {
        flags.add(arg);
        next += arg.equals("--rcfile") || arg.equals("--init-file") ? 1 : 0;
        continue;
      }
      for (int i = 1; i < arg.length(); i++) {
        char letter = arg.charAt(i);
        boolean named = (letter == 'o' || letter == 'O') && next < args.size();
        String option = named ? args.get(next++).chars() : ShellStart.optionName(letter);
        flags.add("-" + letter);
        if (arg.startsWith("-")) {
          flags.add(option);
        } else {
          flags.remove(option);
        }
      }
    }
    return args.subList(Math.min(next, args.size()), args.size());
  }
}
