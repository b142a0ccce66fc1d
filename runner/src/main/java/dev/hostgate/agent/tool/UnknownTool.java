package dev.hostgate.agent.tool;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.hostgate.data.Data;
import dev.hostgate.net.Url;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses what a tool such as an MCP server's does, from its name and its arguments. */
final class UnknownTool {
  private static final int MAX_PATH_CHARS = 4096;
  private static final Splitter WORDS =
      Splitter.onPattern("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])").omitEmptyStrings();
  private static final Pattern PATH = Pattern.compile("(/|~/|\\.\\.?/)[^\\n]*|~");

  private static final Set<String> READING =
      set(
          "read get list ls view show find search grep glob query stat info tree diff status log"
              + " describe inspect fetch upload attach");
  private static final Set<String> WRITING =
      set(
          "write edit create make mkdir move rename copy delete remove save append insert replace"
              + " patch update set put download export extract");
  private static final Set<String> SEARCHING = set("search grep rg");
  private static final Set<String> RUNNING =
      set("run exec execute shell bash terminal command commands process powershell");

  private static final Set<String> PATH_KEYS =
      set(
          "path paths file files filename filenames filepath dir directory directories folder cwd"
              + " source src destination dest dst target output root");
  private static final Set<String> URL_KEYS = set("url urls uri uris endpoint href");
  private static final Set<String> COMMAND_KEYS = set("command commands cmd script");
  private static final Set<String> CODE_KEYS =
      set("code function args host hostname domain address");

  /** What is under these is passed on or stored, whatever it looks like. */
  private static final Set<String> TEXT_KEYS =
      set("content contents text body message description title prompt query pattern string str");

  private final List<String> name;
  private final List<ToolUse> uses = new ArrayList<>();

  private UnknownTool(String name) {
    // The server's name says nothing about one of its tools.
    this.name = words(Iterables.getLast(Splitter.on("__").split(name)));
  }

  static List<ToolUse> uses(String name, Data input) {
    UnknownTool tool = new UnknownTool(name);
    tool.visit("", input);
    return tool.uses;
  }

  private void visit(String key, Data value) {
    if (value.type() == Data.Type.STRING) {
      add(key, value.textOr(""));
      return;
    }
    value.items().forEach(item -> visit(key, item));
    value.entries().forEach((inner, member) -> visit(Iterables.getLast(words(inner), ""), member));
  }

  /** {@code key} is the last word of the argument's name. */
  private void add(String key, String value) {
    boolean text = TEXT_KEYS.contains(key);
    boolean oneWord = value.strip().indexOf(' ') < 0 && value.strip().indexOf('\n') < 0;
    Text tidy = Text.of(value.length() > MAX_PATH_CHARS && !oneWord ? "" : Urls.tidied(value));
    String scheme = Url.schemeOf(tidy);
    if (COMMAND_KEYS.contains(key) || CODE_KEYS.contains(key)) {
      uses.add(new ToolUse.Code(value));
    }
    if (COMMAND_KEYS.contains(key) && has(RUNNING)) {
      uses.add(new ToolUse.Run(false));
    } else if (!text && "file".equals(scheme)) {
      addPath(tidy.chars());
    } else if (Url.isNetworkUrl(tidy) && !text && (oneWord || URL_KEYS.contains(key))) {
      uses.add(new ToolUse.Fetch(value));
    } else if (URL_KEYS.contains(key)
        && scheme == null
        && value.matches("\\w[^\\s/]*[.:]\\w\\S*")) {
      uses.add(new ToolUse.Fetch(value));
    } else if (!text && !value.isBlank() && value.length() <= MAX_PATH_CHARS) {
      if (PATH_KEYS.contains(key) || PATH.matcher(value).matches()) {
        addPath(value);
      } else if (oneWord && value.indexOf('\0') < 0) {
        uses.add(new ToolUse.Read(value));
      }
    }
    Urls.in(value).forEach(url -> uses.add(new ToolUse.Mention(url)));
    uses.addAll(value.startsWith("*** Begin Patch") ? Patch.uses(value) : List.of());
  }

  private void addPath(String path) {
    if (has(WRITING) || !(has(READING) || has(SEARCHING))) {
      uses.add(new ToolUse.Change(path));
    } else if (has(SEARCHING)) {
      uses.add(new ToolUse.Search(List.of(path), SearchFilter.NONE));
    } else {
      uses.add(new ToolUse.Read(path));
    }
  }

  private boolean has(Set<String> verbs) {
    return !Collections.disjoint(name, verbs);
  }

  private static List<String> words(String name) {
    return WORDS.splitToStream(name).map(Ascii::toLowerCase).toList();
  }

  private static Set<String> set(String words) {
    return Set.of(words.split(" "));
  }
}
