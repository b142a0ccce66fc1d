package dev.hostgate.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** A command that shows all it inherits, in a setting that is easy to disturb. */
public final class InheritedState {
  /** Takes the command, then the program and arguments to put before it. */
  public static final String SCRIPT =
      """
      command=$1; shift
      mkdir -p 'café \\x'; cd 'café \\x'
      printf 'in\\0\\377put' >input
      greet() { echo greeted; }; export -f greet
      trap '' HUP; umask 027
      env -u SHLVL LC_ALL=C OLDPWD=/usr odd.name=1 'a b=2' "BYTES=$(printf 'a\\377\\nb')" EMPTY= \\
        root=mine script=mine command=mine status=mine fd=mine java=mine restoration=mine \\
        BASH_SOURCE=/none IFS=x TMOUT=1 CDPATH=/ JAVA_TOOL_OPTIONS=-Xbad SHELLOPTS=noclobber "PATH=.:$PATH" \\
        "$@" "$command" <input 7<input 100<input
      """;

  public static final String COMMAND =
      """
      echo "$0 $# $- café 😀" '${HOME} @input %s \\n'; pwd; umask; greet
      env -0 | sort -z; cat; cat <&7; cat <&100
      echo /proc/self/fd/*; grep -E '^Sig(Ign|Blk)' /proc/self/status
      echo complaint >&2
      """;

  private InheritedState() {}

  public static Outcome underPlainBash(Caller caller) throws IOException, InterruptedException {
    Outcome outcome = caller.script(SCRIPT, COMMAND, "bash", "-c");
    assertThat(outcome.out()).contains("greeted", "odd.name=1", "in\0ÿput".repeat(3));
    return outcome;
  }
}
