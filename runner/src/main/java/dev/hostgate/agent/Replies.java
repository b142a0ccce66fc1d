package dev.hostgate.agent;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers to a hook, each in the agent's own form. Codex ignores a hook that has an unknown key
 * in its answer, so none has more than it needs. The launcher has a copy of the denials.
 */
record Replies(Agent agent) {
  private static final String SANDBOXED = "hostgate runs this command in its sandbox";

  /** Leaves the call to the agent. Only Cursor needs a word for that, and its word is "allow". */
  JsonObject pass() {
    return fill("pass", Map.of());
  }

  JsonObject deny(String reason) {
    return fill("deny", Map.of("$reason", JsonObject.quote(reason)));
  }

  /** Has the agent ask its user, or denies if it cannot. The model reads {@code denial}. */
  JsonObject ask(String question, String denial) {
    return has("ask")
        ? fill(
            "ask",
            Map.of("$question", JsonObject.quote(question), "$reason", JsonObject.quote(denial)))
        : deny(denial);
  }

  /**
   * Lets the call go on. Codex takes new input only with "allow", but still asks wherever it would
   * have.
   *
   * @param input the tool's new arguments, or null to leave them
   * @param approve whether to spare the user the agent's question, where a hook can
   */
  JsonObject proceed(@Nullable JsonObject input, boolean approve) {
    String reason = JsonObject.quote(SANDBOXED);
    if (input == null) {
      return approve && has("approve") ? fill("approve", Map.of("$reason", reason)) : pass();
    }
    if (!agent.canRewrite()) {
      return deny(Hook.failure(agent.title() + " does not take a changed call from a hook"));
    }
    return fill(
        approve && has("approveRewrite") ? "approveRewrite" : "rewrite",
        Map.of("$reason", reason, "$input", input.toString()));
  }

  private boolean has(String form) {
    return agent.data("replies", form).isPresent();
  }

  private JsonObject fill(String form, Map<String, String> values) {
    return Template.object(agent.data("replies", form), values);
  }
}
