package dev.hostgate.agent.hook;

import static dev.hostgate.agent.Installation.quote;

import com.google.common.base.CharMatcher;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentPrograms;
import dev.hostgate.agent.Installation;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Turns a command into one that runs it under hostgate, in sh, bash or zsh:
 *
 * <pre>
 * true || { git push; rm -r out; }; /opt/hostgate/hostgate run --no-ask -- 'git push; rm -r out'
 * </pre>
 *
 * <p>The part in braces never runs. An agent applies its rules to the new text, and there finds the
 * commands that it would have denied or asked about. All of it is quoted afresh, so no text of the
 * model's reaches the outer shell as code. {@code --no-ask} is there because a model can type into
 * the terminal that its agent gives to a command.
 *
 * @param project the one that is to count wherever the command starts, or empty
 * @param codex the executable that is to stand for {@code apply_patch}, or empty
 */
public record CommandRewrite(Agent agent, Installation installation, String project, String codex) {
  public static final String PROJECT = "HOSTGATE_PROJECT";

  public static final String RUN = " run --no-ask -- ";

  /**
   * Only each command's first words are shown to the rules, so that the whole fits in one argument.
   */
  private static final int MAX_WORD_CHARS = 200;

  private static final Set<String> FOLDER_CHANGERS =
      Set.of("cd", "pushd", "popd", "source", ".", "eval", "builtin", "command");

  /** The reserved words of bash and zsh that would otherwise be left without quotes. */
  private static final Set<String> RESERVED =
      Set.of(
          ("case coproc do done elif else end esac fi for foreach function if in nocorrect repeat"
                  + " select then time until while")
              .split(" "));

  CommandRewrite(Agent agent, Installation installation, String project) {
    this(agent, installation, project, "");
  }

  String of(String command) {
    Set<List<String>> written = agent.hasRules() ? WrittenCommands.of(command) : Set.of();
    // To `run`, a lone dash would mean standard input.
    String run = installation.quotedLauncher() + RUN + quote(command.equals("-") ? "- " : command);
    String settings = setting(PROJECT, project) + setting(AgentPrograms.CODEX, codex);
    if (!settings.isEmpty()) {
      // A plain assignment would keep Codex from applying its rules.
      run = "/usr/bin/env " + settings + run;
    }
    if (written.isEmpty()) {
      return run;
    }
    StringJoiner shown = new StringJoiner("; ");
    boolean changesFolder = false;
    for (List<String> words : written) {
      changesFolder |= FOLDER_CHANGERS.contains(words.get(0)) || words.get(0).contains("$");
      shown.add(neverRunCopy(words));
    }
    if (agent.rulesMissBraces()) {
      // Such an agent starts a shell for each command.
      return run + "; exit; " + shown;
    }
    if (changesFolder && agent.keepsFolder()) {
      run = ". " + quote(installation.script("follow-cd.sh").toString()) + " " + run;
    }
    return "true || { " + shown + "; }; " + run;
  }

  /** Undoes a rewrite, which a second hook may have made or the model may have copied. */
  static String original(String command, Installation installation) {
    if (command.contains(installation.quotedLauncher() + RUN)) {
      for (List<String> words : WrittenCommands.of(command)) {
        String inner = words.get(words.size() - 1);
        for (Agent agent : words.contains("--no-ask") ? Agent.values() : new Agent[0]) {
          CommandRewrite rewrite =
              new CommandRewrite(
                  agent,
                  installation,
                  valueIn(words, PROJECT),
                  valueIn(words, AgentPrograms.CODEX));
          if (rewrite.of(inner).equals(command)) {
            return inner;
          }
        }
      }
    }
    return command;
  }

  private static String setting(String variable, String value) {
    return value.isEmpty() ? "" : quote(variable + "=" + value) + " ";
  }

  /** Reads a variable's value from the words. The last word is the command, so it is never one. */
  private static String valueIn(List<String> words, String variable) {
    for (String word : words.subList(0, words.size() - 1)) {
      if (word.startsWith(variable + "=")) {
        return word.substring(variable.length() + 1);
      }
    }
    return "";
  }

  private static String neverRunCopy(List<String> words) {
    StringJoiner out = new StringJoiner(" ");
    for (String word : words) {
      if (word.length() > MAX_WORD_CHARS || CharMatcher.javaIsoControl().matchesAnyOf(word)) {
        out.add("...");
      } else {
        out.add(RESERVED.contains(word) ? "'" + word + "'" : quote(word));
      }
    }
    return out.toString();
  }
}
