package dev.hostgate.e2e.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One command in a page's {@code console} blocks, which show it after a dollar sign.
 *
 * @param answer the letter that is shown as typed after a question, or empty
 * @param output what is shown below the command, without that letter
 */
record ConsoleExample(String command, String answer, String output) {
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");
  private static final Pattern ANSWER = Pattern.compile("(?m)(?<=\\? )[a-z]$");

  static List<ConsoleExample> in(Path page) throws IOException {
    String[] blocks = StringUtils.substringsBetween(Files.readString(page), "```console\n", "```");
    return Arrays.stream(blocks)
        .flatMap(block -> COMMAND.matcher(block).results())
        .map(match -> of(match.group(1), match.group(2)))
        .toList();
  }

  private static ConsoleExample of(String command, String shown) {
    Matcher answer = ANSWER.matcher(shown);
    return new ConsoleExample(command, answer.find() ? answer.group() : "", answer.replaceAll(""));
  }
}
