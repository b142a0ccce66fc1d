package dev.hostgate.call;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** The options that most subcommands share. */
public record CommonOptions(
    @Nullable String cwd,
    @Nullable String settings,
    List<String> allow,
    List<String> deny,
    boolean json) {
  public static final CommonOptions NONE =
      new CommonOptions(null, null, List.of(), List.of(), false);

  /** Reads them from the parsed arguments. A subcommand need not have them all. */
  public static CommonOptions of(ParseResult parsed) {
    return new CommonOptions(
        parsed.matchedOptionValue("--cwd", null),
        parsed.matchedOptionValue("--settings", null),
        parsed.matchedOptionValue("--allow", List.of()),
        parsed.matchedOptionValue("--deny", List.of()),
        parsed.hasMatchedOption("--json"));
  }
}
