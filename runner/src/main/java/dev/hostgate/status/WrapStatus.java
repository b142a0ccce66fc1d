package dev.hostgate.status;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.registry.AgentBaseline;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.wrap.AgentNeeds;
import java.util.ArrayList;
import java.util.List;

/** What each agent on this machine would get under {@code hostgate wrap}. */
final class WrapStatus {
  private final PolicyContext policyContext;
  private final List<AgentNeeds> agents = new ArrayList<>();

  WrapStatus(PolicyContext policyContext) {
    this.policyContext = policyContext;
    for (AgentBaseline agent : AgentBaseline.all()) {
      if (!ownEntries(agent).isEmpty() || AgentNeeds.isInstalled(agent, policyContext)) {
        agents.add(AgentNeeds.of(agent, policyContext));
      }
    }
  }

  private List<String> ownEntries(AgentBaseline agent) {
    List<String> entries = new ArrayList<>();
    for (SettingValue all : policyContext.settings().values(SettingKey.AGENTS)) {
      entries.addAll(all.node().textsOf(agent.name(), "allowedDomains"));
    }
    return entries;
  }

  private static List<String> paths(AgentNeeds agent) {
    return agent.ownPaths().stream().map(place -> place.path().toString()).toList();
  }

  String text() {
    TextTable table = new TextTable();
    for (AgentNeeds agent : agents) {
      table.row(agent.baseline().name(), "hosts", String.join(", ", agent.hosts()));
      table.row("", "files", String.join(", ", paths(agent)));
      List<String> own = ownEntries(agent.baseline());
      if (!own.isEmpty()) {
        table.row("", "allowedDomains", String.join(", ", own));
      }
    }
    return table.section("Added under hostgate wrap");
  }

  List<JsonBuilder> json() {
    return agents.stream()
        .map(
            agent ->
                new JsonBuilder()
                    .with("agent", agent.baseline().name())
                    .with("hosts", agent.hosts())
                    .with("files", paths(agent))
                    .with("allowedDomains", ownEntries(agent.baseline())))
        .toList();
  }
}
