package dev.hostgate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/**
 * Reads {@code agents.json}, which describes each agent under its name. A value such as {@code
 * $reason} is a placeholder of an {@code AgentTemplate}.
 *
 * <dl>
 *   <dt>{@code title}, {@code programs}
 *   <dd>Its name for people, and its names on {@code PATH}.
 *   <dt>{@code folders}
 *   <dd>{@code user} is below the home folder, unless {@code variable} is set: then it is that
 *       folder, or {@code inVariable} below it. {@code project} is below the project.
 *   <dt>{@code hook}
 *   <dd>{@code file} is either made from the resource {@code plugin}, or is JSON in which {@code
 *       entry} joins {@code list}, beside a {@code version} if one is needed. The agent reads
 *       {@code olderFile} if {@code file} is missing, and {@code fallback} if the list is. It runs
 *       a tool whose hook times out, so an entry's timeout is longer than the launcher's deadline.
 *       {@code startsInProject} means that the hook's own folder is the one that the user opened.
 *       {@code eventMark} is a member that only this agent's events have. {@code afterEvents} are
 *       the lists, beside {@code list}, that {@code AfterToolHook} joins.
 *   <dt>{@code shell}
 *   <dd>The {@code tools} that run a {@code command}, the {@code folderFields} that say where, and
 *       the flags that {@link Agent} explains.
 *   <dt>{@code replies}
 *   <dd>The forms of {@code HookReplies}. One that the real client does not honour is left out.
 *   <dt>{@code slashCommand}
 *   <dd>The {@code names} that it may take, best first, and its {@code file} and {@code lines}.
 *   <dt>{@code notes}
 *   <dd>What {@code install} says {@code always} or when {@code rewriting}, and what {@code doctor}
 *       adds.
 * </dl>
 */
public final class AgentCatalog {
  private static final String FILE = "agents.json";
  private static final DocumentNode AGENTS = JsonReader.resource(AgentCatalog.class, FILE);

  private AgentCatalog() {}

  static DocumentNode of(Agent agent) {
    return AGENTS.get(agent.cliName());
  }

  /** Returns the text of a resource of this package. */
  public static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(AgentCatalog.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
