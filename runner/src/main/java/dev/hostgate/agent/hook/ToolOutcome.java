package dev.hostgate.agent.hook;

import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.call.BadInputException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an after-tool event says about a command. An event in an unknown format proves nothing. */
record ToolOutcome(RawJsonObject event) {
  private static final Pattern EXIT_CODE = Pattern.compile("(?im)^Exit code:? (\\d{1,3})$");

  /** From this status on, a signal may have ended the shell before it got to the command. */
  private static final int SIGNALLED = 128;

  /** Tells whether a shell ran the command: it was not declined, interrupted or left unstarted. */
  boolean ran() throws BadInputException {
    if (event.has("error")) {
      Matcher status = EXIT_CODE.matcher(Objects.requireNonNull(event.string("error")));
      return !event.json("is_interrupt").equals("true")
          && status.find()
          && Integer.parseInt(status.group(1)) < SIGNALLED;
    }
    if (event.has("toolResult")) {
      return "success".equals(event.object("toolResult").string("resultType"));
    }
    RawJsonObject response = response();
    return event.has("tool_response")
        && !response.has("error")
        && !response.json("interrupted").equals("true");
  }

  /** Tells whether Claude Code has only started the command. */
  boolean isInBackground() throws BadInputException {
    return response().has("backgroundTaskId")
        || event.object("tool_input").json("run_in_background").equals("true");
  }

  /**
   * Tells whether the output has a message from the launcher or the shell prefix, which they print
   * when they fail before {@code run} has the command.
   */
  boolean hasNoteOfHostgate() {
    return (event.json("error") + event.json("tool_response") + event.json("toolResult"))
        .contains("hostgate: ");
  }

  /** Codex gives only the output, as a string. */
  private RawJsonObject response() throws BadInputException {
    return event.json("tool_response").startsWith("{")
        ? event.object("tool_response")
        : new RawJsonObject();
  }
}
