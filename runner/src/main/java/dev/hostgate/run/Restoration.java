package dev.hostgate.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import dev.hostgate.credential.SecretNames;
import dev.hostgate.shell.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Picks the caller's variables that the launcher, being a bash script, may have changed. It
 * compares only these before it starts the command, since it takes bash long to go through all.
 */
final class Restoration {
  /** What bash sets or drops, and the few capitalised names that the launcher sets. */
  private static final Set<String> OF_THE_SHELL =
      Set.of(
          ("COLUMNS DIRSTACK EPOCHREALTIME EPOCHSECONDS EUID FUNCNAME FUNCNEST GROUPS HISTCMD"
                  + " HOSTNAME HOSTTYPE IFS JAVA_HOME LC_ALL LINENO LINES MACHTYPE OLDPWD OPTARG"
                  + " OPTERR OPTIND OSTYPE PATH PIPESTATUS POSIXLY_CORRECT POSIX_PEDANTIC PPID PS1"
                  + " PS2 PS4 PWD RANDOM REPLY SECONDS SHELLOPTS SHLVL SRANDOM TMOUT UID _")
              .split(" "));

  private Restoration() {}

  /** Takes and returns entries of the form {@code NAME=value}. None that it returns is a secret. */
  static List<byte[]> candidates(List<byte[]> environment) {
    List<byte[]> candidates = new ArrayList<>();
    for (byte[] entry : environment) {
      String name = new String(entry, 0, Math.max(0, Bytes.indexOf(entry, (byte) '=')), ISO_8859_1);
      // bash passes entries of any other name on untouched.
      if (Names.isName(name) && mayChange(name) && !SecretNames.isSecret(name)) {
        candidates.add(entry);
      }
    }
    return candidates;
  }

  /**
   * The launcher's own names are in lower case. None is npm's or a proxy's, which hold passwords.
   */
  private static boolean mayChange(String name) {
    return Character.isLowerCase(name.charAt(0))
        ? !name.startsWith("npm_") && !name.endsWith("_proxy")
        : OF_THE_SHELL.contains(name) || name.startsWith("BASH") || name.startsWith("COMP_");
  }
}
