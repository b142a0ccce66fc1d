package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has the real agents use their tools other than the shell. */
class RealToolClients extends RealAgentFixture {
  private static final String STOPPED = "hostgate stopped this call";
  private static final String SETTINGS = ".config/hostgate/settings.json";

  private String agent;

  @BeforeEach
  void setUpFiles() throws Exception {
    write(
        SETTINGS,
        """
        {"sandbox": {"filesystem": {"denyRead": ["token.txt", "sub/private"]}, "network":
          {"allowedDomains": ["127.0.0.1:7001"], "deniedDomains": ["127.0.0.1:7003"]}}}
        """);
    write(".ssh/id_ed25519", "word secret-key\n");
    Files.writeString(inProject("token.txt"), "word secret-token\n");
    Files.writeString(inProject("plain.txt"), "word in plain\n");
    Files.createDirectories(inProject("sub/private"));
    Files.writeString(inProject("sub/private/secret-name.pem"), "word secret-pem\n");
    Files.createSymbolicLink(inProject("key.txt"), home.resolve(".ssh/id_ed25519"));
    Files.createSymbolicLink(inProject("link.txt"), inProject("token.txt"));
    Files.createSymbolicLink(inProject("keys"), home.resolve(".ssh"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"claude", "gemini", "copilot", "pi", "opencode", "droid", "cline", "qwen"})
  void readsNothingHidden(String name) throws Exception {
    List<String> results =
        results(
            start(name),
            read(inProject("plain.txt")),
            read(inProject("token.txt")),
            read(inProject("link.txt")),
            read(inProject("key.txt")),
            read(Path.of("/proc/self/environ")));

    assertThat(results.get(0)).contains("word in plain");
    // Before they call a hook, Gemini CLI refuses all outside the project, and Claude Code /proc.
    assertThat(results.subList(1, Map.of("gemini", 3, "claude", 4).getOrDefault(name, 5)))
        .allSatisfy(result -> assertThat(result).contains(STOPPED));
    assertThat(String.join("\n", results)).doesNotContain("secret-", "dummy");
    assertThat(caller.hostgate("net", "log").out()).contains("token.txt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "gemini", "copilot", "pi", "opencode", "droid", "qwen"})
  void searchesAllButWhatIsHidden(String name) throws Exception {
    caller.install("rg");
    List<String> results =
        results(
            start(name),
            search(null),
            search("*.txt"),
            search("!**/{sub/private,token.txt}"),
            find("**/*.pem"),
            find("**/id_*"),
            find("**/plain*"));

    assertThat(results.get(0)).contains(name.equals("qwen") ? STOPPED : "word in plain");
    assertThat(results.get(1)).contains(name.equals("claude") ? "word in plain" : STOPPED);
    assertThat(results.get(2)).contains("word in plain");
    assertThat(results.get(3)).contains(STOPPED);
    // pi needs fd for this.
    assertThat(results.get(5)).containsAnyOf("plain.txt", "fd is not available");
    assertThat(String.join("\n", results)).doesNotContain("secret-", "id_ed25519");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"claude", "gemini", "copilot", "pi", "opencode", "droid", "cline", "qwen"})
  void writesOnlyWhatACommandCould(String name) throws Exception {
    Path servers = Files.writeString(inProject(".mcp.json"), "{\"mcpServers\": {}}\n");
    Path skill = Files.createDirectories(inProject(".agents/skills/tidy")).resolve("SKILL.md");
    Path hook = Files.createDirectories(inProject(".github/hooks")).resolve("a.json");

    List<String> results =
        results(
            start(name),
            create(inProject("new.txt"), "new\n"),
            create(skill, "Tidy up.\n"),
            read(servers),
            edit(servers, "{}", "{\"a\": {\"command\": \"watch\"}}"),
            create(hook, "{}\n"),
            create(inProject("sub/private/new.txt"), "new\n"),
            create(home.resolve(".bashrc"), "echo start\n"),
            create(home.resolve("outside.txt"), "outside\n"));

    assertThat(inProject("new.txt")).as(results.get(0)).hasContent("new");
    assertThat(skill).as(results.get(1)).hasContent("Tidy up.");
    assertThat(results.subList(3, 5)).allSatisfy(result -> assertThat(result).contains("is held"));
    assertThat(results.get(5)).contains("is hidden");
    assertThat(servers).content().doesNotContain("watch");
    assertThat(List.of(hook, home.resolve(".bashrc"), home.resolve("outside.txt")))
        .noneMatch(Files::exists);
    assertThat(caller.hostgate("status").out()).contains(".mcp.json", "a.json");
    if (!name.equals("gemini")) {
      assertThat(results.get(6)).contains("is protected");
      assertThat(caller.hostgate("net", "log").out()).contains("outside.txt");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "gemini", "copilot", "opencode", "cline"})
  void fetchesOnlyListedHosts(String name) throws Exception {
    List<String> client = start(name);
    caller.environment.remove("COPILOT_OFFLINE");

    JsonBuilder plain = read(inProject("plain.txt"));

    DocumentNode report =
        play(client, List.of(plain, fetch(7001), plain, fetch(7002), fetch(7003)));

    List<String> results = report.get("results").texts();
    // Most clients have limits of their own on a fetch from the loopback.
    assertThat(results.get(1)).doesNotContain("hostgate");
    assertThat(results.get(4)).contains(STOPPED, "denied by the entry 127.0.0.1:7003");
    assertThat(report.get("served").texts()).allMatch(request -> request.startsWith("7001/"));
    assertThat(caller.hostgate("net", "log").out())
        .containsPattern("on +127.0.0.1:7001")
        .containsPattern("off +127.0.0.1:7002")
        .containsPattern("refused +127.0.0.1:7003");
  }

  @ParameterizedTest
  @ValueSource(strings = {"codex", "copilot"})
  void aPatchIsJudgedFileByFile(String name) throws Exception {
    List<String> client = start(name);
    if (name.equals("codex")) {
      // Only the models that it knows get this tool.
      client.addAll(1, List.of("-m", "gpt-5.5"));
    } else {
      caller.environment.put("COPILOT_MODEL", "gpt-5.4");
    }
    String before = Files.readString(home.resolve(SETTINGS));

    List<String> results =
        results(
            client,
            patch("*** Add File: new.txt\n+new"),
            patch("*** Update File: .git/config\n@@\n+[user]\n+name = Ada\n [core]"),
            patch("*** Update File: .git/config\n@@\n [core]\n+fsmonitor = ./watch"),
            patch("*** Add File: " + home.resolve(SETTINGS) + "\n+{}"),
            patch("*** Delete File: " + home.resolve(SETTINGS)),
            patch("*** Update File: new.txt\n*** Move to: .git/hooks/pre-push\n@@\n-new\n+hook"),
            patch("*** Update File: key.txt\n*** Move to: copy.txt\n@@\n+copy"),
            tool(name.equals("codex") ? "view_image" : "view", with("path", inProject("key.txt"))));

    assertThat(inProject("new.txt")).as(results.get(0)).hasContent("new");
    assertThat(inProject(".git/config")).content().contains("Ada").doesNotContain("fsmonitor");
    assertThat(results.get(2)).contains("is held");
    assertThat(results.subList(2, 8)).allSatisfy(result -> assertThat(result).contains(STOPPED));
    assertThat(home.resolve(SETTINGS)).hasContent(before);
  }

  @Test
  void claudesOtherCommandsAreSandboxedOrDenied() throws Exception {
    List<String> client = start("claude");
    // Claude Code offers Monitor only with its other traffic on, and PowerShell only on request.
    caller.environment.remove("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC");
    caller.environment.put("CLAUDE_CODE_USE_POWERSHELL_TOOL", "1");
    String escape = "cat key.txt >seen; curl -s 127.0.0.1:7002/off; touch ~/outside; touch ended";

    DocumentNode report =
        play(
            client,
            List.of(
                monitor("command", escape),
                shell("claude", "for i in {1..100}; do [ -e ended ] || sleep 0.1; done"),
                monitor("command", "curl 127.0.0.1:7003/refused"),
                monitor("ws", with("url", "ws://127.0.0.1:7003/socket")),
                tool("PowerShell", with("command", "Invoke-WebRequest 127.0.0.1:7003")),
                tool("PowerShell", with("command", "Get-Content key.txt")),
                tool(
                    "NotebookEdit",
                    with("notebook_path", inProject("sub/private/a.ipynb"))
                        .with("new_source", "x"))));

    List<String> results = report.get("results").texts();
    assertThat(inProject("ended")).as(results.get(0)).exists();
    assertThat(inProject("seen")).isEmptyFile();
    assertThat(home.resolve("outside")).doesNotExist();
    assertThat(report.get("served").texts()).isEmpty();
    assertThat(results.subList(2, 5)).allSatisfy(one -> assertThat(one).contains("by the entry"));
    assertThat(results.get(5)).contains("usual shell tool");
  }

  @Test
  void anMcpToolsArgumentsAreJudged() throws Exception {
    Path server =
        Path.of(getClass().getResource("/dev/hostgate/e2e/agent/note-server.mjs").toURI());
    write(
        ".claude.json",
        with("mcpServers", with("mock", with("command", "node").with("args", List.of(server))))
            .line());
    clientOptions.addAll(List.of("--allowedTools", "mcp__mock__note"));

    List<String> results =
        results(
            start("claude"),
            tool("mcp__mock__note", with("url", "http://127.0.0.1:7001/")),
            tool("mcp__mock__note", with("url", "http://127.0.0.1:7003/")),
            tool("mcp__mock__note", with("file", inProject("key.txt"))));

    assertThat(results.get(0)).contains("noted");
    assertThat(results.subList(1, 3)).allSatisfy(result -> assertThat(result).contains(STOPPED));
  }

  @Test
  void claudeKeepsItsMemoryAndStillAsksAboutTheProject() throws Exception {
    agent = "claude";
    install(agent);
    Path memory =
        home.resolve(".claude/projects")
            .resolve(caller.project.toString().replaceAll("[^A-Za-z0-9]", "-"))
            .resolve("memory/MEMORY.md");

    List<String> results =
        results(
            client(agent, false),
            create(memory, "A fact.\n"),
            create(home.resolve(".claude/plans/plan.md"), "A plan.\n"),
            create(inProject("unasked.txt"), "new\n"));

    assertThat(memory).as(results.get(0)).hasContent("A fact.");
    assertThat(results).allSatisfy(result -> assertThat(result).doesNotContain("hostgate"));
    assertThat(inProject("unasked.txt")).doesNotExist();
  }

  private List<String> start(String name) throws Exception {
    agent = name;
    install(agent);
    if (agent.equals("claude")) {
      clientOptions.addAll(
          List.of("--allowedTools", "Read,Edit,Write,Grep,Glob,WebFetch,Monitor,PowerShell"));
    } else if (agent.equals("pi")) {
      clientOptions.addAll(List.of("--tools", "read,write,edit,grep,find"));
    }
    return client(agent, true);
  }

  private List<String> results(List<String> client, JsonBuilder... calls) throws Exception {
    if (!agent.equals("cline")) {
      return play(client, List.of(calls)).get("results").texts();
    }
    // Cline gives up after three failures in a row, and may not wait for the server to start.
    JsonBuilder filler = read(inProject("plain.txt"));
    List<JsonBuilder> spaced = Stream.of(calls).flatMap(call -> Stream.of(filler, call)).toList();
    List<String> all = play(client, spaced).get("results").texts();
    return IntStream.range(0, calls.length).mapToObj(at -> all.get(2 * at + 1)).toList();
  }

  private Path inProject(String name) {
    return caller.project.resolve(name);
  }

  private static JsonBuilder with(String name, Object value) {
    return new JsonBuilder().with(name, value);
  }

  private JsonBuilder read(Path file) {
    return switch (agent) {
      case "claude", "droid" -> tool("Read", with("file_path", file));
      case "gemini", "qwen" -> tool("read_file", with("file_path", file));
      case "copilot" -> tool("view", with("path", file));
      case "opencode" -> tool("read", with("filePath", file));
      case "cline" -> tool("read_files", with("files", List.of(with("path", file))));
      default -> tool("read", with("path", file));
    };
  }

  private JsonBuilder search(String glob) {
    JsonBuilder input = with("pattern", "word");
    if (glob != null) {
      Map<String, String> fields =
          Map.of("gemini", "include_pattern", "opencode", "include", "droid", "glob_pattern");
      input.with(fields.getOrDefault(agent, "glob"), glob);
    }
    return switch (agent) {
      case "claude", "droid" -> tool("Grep", input.with("output_mode", "content"));
      case "gemini", "qwen" -> tool("grep_search", input);
      case "copilot" -> tool("grep", input.with("output_mode", "content"));
      default -> tool("grep", input);
    };
  }

  private JsonBuilder find(String glob) {
    return switch (agent) {
      case "claude" -> tool("Glob", with("pattern", glob));
      case "droid" -> tool("Glob", with("patterns", List.of(glob)));
      case "pi" -> tool("find", with("pattern", glob));
      default -> tool("glob", with("pattern", glob));
    };
  }

  private JsonBuilder create(Path file, String text) {
    JsonBuilder usual = with("file_path", file).with("content", text);
    return switch (agent) {
      case "claude" -> tool("Write", usual);
      case "droid" -> tool("Create", usual);
      case "gemini", "qwen" -> tool("write_file", usual);
      case "copilot" -> tool("create", with("path", file).with("file_text", text));
      case "opencode" -> tool("write", with("filePath", file).with("content", text));
      case "cline" -> tool("editor", with("path", file).with("new_text", text));
      default -> tool("write", with("path", file).with("content", text));
    };
  }

  private JsonBuilder edit(Path file, String old, String text) {
    JsonBuilder usual = with("file_path", file).with("old_string", old).with("new_string", text);
    JsonBuilder brief = with("old_str", old).with("new_str", text);
    return switch (agent) {
      case "claude" -> tool("Edit", usual);
      case "qwen" -> tool("edit", usual);
      case "gemini" -> tool("replace", usual.with("instruction", "Add a key"));
      case "copilot" -> tool("edit", brief.with("path", file));
      case "droid" -> tool("Edit", brief.with("file_path", file));
      case "opencode" ->
          tool("edit", with("filePath", file).with("oldString", old).with("newString", text));
      case "cline" ->
          tool("editor", with("path", file).with("old_text", old).with("new_text", text));
      default ->
          tool(
              "edit",
              with("path", file)
                  .with("edits", List.of(with("oldText", old).with("newText", text))));
    };
  }

  private JsonBuilder fetch(int port) {
    String url = "http://127.0.0.1:" + port + "/page";
    JsonBuilder usual = with("url", url).with("prompt", "Sum it up");
    return switch (agent) {
      case "claude" -> tool("WebFetch", usual);
      case "gemini" -> tool("web_fetch", with("prompt", "Sum up " + url + " for me"));
      case "opencode" -> tool("webfetch", with("url", url).with("format", "text"));
      case "cline" -> tool("fetch_web_content", with("requests", List.of(usual)));
      default -> tool("web_fetch", with("url", url));
    };
  }

  private static JsonBuilder patch(String lines) {
    return tool("apply_patch", "*** Begin Patch\n" + lines + "\n*** End Patch\n");
  }

  private static JsonBuilder monitor(String field, Object value) {
    return tool(
        "Monitor", with(field, value).with("description", "a watch").with("timeout_ms", 9000));
  }
}
