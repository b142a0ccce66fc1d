package dev.hostgate.agent.hook;

import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.call.BadInputException;
import java.util.Objects;

/**
 * Identifies one use of the shell tool, so that the events before and after it can be matched.
 *
 * @param session the agent's own name for its session, or empty
 * @param call the agent's name for the call, or the command if it gives none
 */
record CallIdentity(String session, String call) {
  /** {@code command} is the text that the model wrote, before any rewriting. */
  static CallIdentity of(RawJsonObject event, String command) throws BadInputException {
    String session = event.string(event.has("sessionId") ? "sessionId" : "session_id");
    return new CallIdentity(
        Objects.requireNonNullElse(session, ""),
        Objects.requireNonNullElse(event.string("tool_use_id"), command));
  }

  String key() {
    return session + "\0" + call;
  }
}
