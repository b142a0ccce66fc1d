package dev.hostgate.cli.manual;

import dev.hostgate.cli.ArgumentSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Writes the man pages and the completion into a {@code share} folder, from the subcommands' own
 * descriptions.
 */
public final class ManualWriter {
  private ManualWriter() {}

  /** Takes the folder and the version. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    CommandSpec hostgate = ArgumentSyntax.fullSpec();
    String completion = AutoComplete.bash("hostgate", new CommandLine(hostgate));
    write(share.resolve("bash-completion/completions/hostgate"), completion);
    write(share.resolve("man/man1/hostgate.1"), ManPage.of(hostgate, args[1]));
    for (CommandLine subcommand : hostgate.subcommands().values()) {
      CommandSpec spec = subcommand.getCommandSpec();
      write(share.resolve("man/man1/" + spec.qualifiedName("-") + ".1"), ManPage.of(spec, args[1]));
    }
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    Files.writeString(file, text);
  }
}
