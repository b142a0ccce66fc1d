package dev.hostgate.workspace;

import dev.hostgate.net.Endpoint;
import org.jspecify.annotations.Nullable;

/** Something that analysis has seen a command do for which it may want one of the user's keys. */
public sealed interface KeyUse {
  /**
   * ssh signs in to a server.
   *
   * @param alias the name that ssh was given, by which its configuration is searched
   * @param user the remote account, if the command or the configuration names one
   */
  record SshLogin(Endpoint server, String alias, @Nullable String user) implements KeyUse {}

  /** git goes to a server over HTTP, for itself or for the program that started it. */
  record GitOverHttp(Endpoint server) implements KeyUse {}

  /** What a run of git does with signatures. */
  enum Git implements KeyUse {
    /** It makes commits or tags, and nothing that was read asks for a signature. */
    MAY_SIGN,
    /** An option or a setting asks for a signature. */
    SIGNS,
    VERIFIES
  }

  /**
   * A use, and the program that makes it.
   *
   * @param program its name without a folder. For a helper, such as the ssh that git starts, it is
   *     the program that started the helper.
   */
  record By(String program, KeyUse use) {}
}
