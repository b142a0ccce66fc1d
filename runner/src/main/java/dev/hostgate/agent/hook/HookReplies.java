package dev.hostgate.agent.hook;

import dev.hostgate.agent.Agent;
import dev.hostgate.agent.format.AgentTemplate;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.document.JsonWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers to a hook, in each agent's own format. They have no key that is not needed, because
 * Codex ignores an answer with an unknown key. The native launcher has a copy of the denials.
 */
public record HookReplies(Agent agent) {
  private static final String SANDBOXED = "hostgate runs this command in its sandbox";

  /**
   * Leaves the decision to the agent. Only Cursor needs an explicit answer for that, which is
   * "allow".
   */
  public RawJsonObject pass() {
    return fill("pass", Map.of());
  }

  public RawJsonObject deny(String reason) {
    return fill("deny", Map.of("$reason", JsonWriter.quote(reason)));
  }

  /** Has the agent ask its user, or denies if it cannot. The model reads {@code denial}. */
  RawJsonObject ask(String question, String denial) {
    return has("ask")
        ? fill(
            "ask",
            Map.of("$question", JsonWriter.quote(question), "$reason", JsonWriter.quote(denial)))
        : deny(denial);
  }

  /**
   * Lets the call go on. Codex takes new input only with "allow", but still asks wherever it would
   * have.
   *
   * @param input the tool's new arguments, or null to leave them
   * @param approve whether to spare the user the agent's question, where a hook can
   */
  RawJsonObject proceed(@Nullable RawJsonObject input, boolean approve) {
    String reason = JsonWriter.quote(SANDBOXED);
    if (input == null) {
      return approve && has("approve") ? fill("approve", Map.of("$reason", reason)) : pass();
    }
    if (!agent.canRewrite()) {
      return deny(ShellHook.failure(agent.title() + " does not take a changed call from a hook"));
    }
    return fill(
        approve && has("approveRewrite") ? "approveRewrite" : "rewrite",
        Map.of("$reason", reason, "$input", input.toString()));
  }

  private boolean has(String form) {
    return agent.data("replies", form).isPresent();
  }

  private RawJsonObject fill(String form, Map<String, String> values) {
    return AgentTemplate.object(agent.data("replies", form), values);
  }
}
