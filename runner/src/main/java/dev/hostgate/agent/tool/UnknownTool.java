package dev.hostgate.agent.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.hostgate.call.BadInputException;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses what a tool such as an MCP server's does, from its name and its arguments. */
final class UnknownTool {
  private static final int MAX_PATH_CHARS = 4096;
  private static final Splitter WORDS =
      Splitter.onPattern("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])").omitEmptyStrings();
  private static final Pattern PATH = Pattern.compile("(/|~/|\\.\\.?/)[^\\n]*|~");

  /**
   * A glob names a folder before its first star, which a regular expression between slashes does
   * not.
   */
  private static final Pattern FOLDER_GLOB =
      Pattern.compile("(~|\\.\\.|/[\\w.-]++)/[^*\\s]*+\\*\\S*+");

  /** Many servers expand this prefix. */
  private static final Pattern HOME = Pattern.compile("^\\$(HOME|\\{HOME})(?=/|$)");

  private static final Pattern BARE_HOST = Pattern.compile("[\\w-]++(\\.\\w|:\\d)");

  private static final Pattern JSON_START = Pattern.compile("\\s*+[\\[{][\\s\\[{]*+\"");

  private static final Set<String> READING =
      set(
          "read get list ls view show find search grep glob query stat info tree diff status log"
              + " describe inspect fetch upload attach");
  private static final Set<String> WRITING =
      set(
          "write edit create make mkdir move rename copy delete remove save append insert replace"
              + " patch update set put download export extract");
  private static final Set<String> SEARCHING = set("search grep rg");

  /** Together with a word for reading, these words mean that the files in a folder are read. */
  private static final Set<String> MANY = set("many multiple recursive recursively");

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

  /**
   * The values of these arguments are passed on or stored, even if they look like paths or URLs.
   */
  private static final Set<String> TEXT_KEYS =
      set("content contents text body message description title prompt query pattern string str");

  private final List<String> name;
  private final List<ToolUse> uses = new ArrayList<>();

  private UnknownTool(String name) {
    // The server's name says nothing about one of its tools.
    this.name = words(name.substring(name.lastIndexOf("__") + 1));
  }

  static List<ToolUse> uses(String name, DocumentNode input) throws BadInputException {
    UnknownTool tool = new UnknownTool(name);
    tool.visit("", input);
    return tool.uses;
  }

  private void visit(String key, DocumentNode value) throws BadInputException {
    if (value.type() == DocumentNode.Type.STRING) {
      String text = value.textOr("");
      add(key, HOME.matcher(text).replaceFirst("~"));
      if (!TEXT_KEYS.contains(key)) {
        visit(key, documentIn(text));
      }
      return;
    }
    for (DocumentNode item : value.items()) {
      visit(key, item);
    }
    for (Map.Entry<String, DocumentNode> member : value.entries().entrySet()) {
      if (PATH_KEYS.contains(key) && PATH.matcher(member.getKey()).matches()) {
        addUrlOrPath(key, member.getKey());
      }
      List<String> words = words(member.getKey());
      visit(words.isEmpty() ? "" : words.get(words.size() - 1), member.getValue());
    }
  }

  /** Parses JSON inside a string, which is how a gateway takes the arguments for other servers. */
  private static DocumentNode documentIn(String text) {
    try {
      return JSON_START.matcher(text).lookingAt()
          ? DocumentFormat.JSON.parse(text, "")
          : DocumentNode.MISSING;
    } catch (MalformedDocumentException plainText) {
      return DocumentNode.MISSING;
    }
  }

  /** {@code key} is the last word of the argument's name. */
  private void add(String key, String value) throws BadInputException {
    if (COMMAND_KEYS.contains(key) || CODE_KEYS.contains(key)) {
      uses.add(new ToolUse.Code(value));
    }
    if (COMMAND_KEYS.contains(key) && has(RUNNING)) {
      uses.add(new ToolUse.Run(false));
    } else if (!TEXT_KEYS.contains(key) && !value.isBlank()) {
      addUrlOrPath(key, value);
    } else if (key.equals("pattern") && has(READING) && FOLDER_GLOB.matcher(value).matches()) {
      addGlob(value);
    }
    ToolUrls.in(value).forEach(url -> uses.add(new ToolUse.Mention(url)));
    uses.addAll(value.startsWith("*** Begin Patch") ? PatchFormat.uses(value) : List.of());
  }

  /** Takes a value that may as a whole be a URL or a path. */
  private void addUrlOrPath(String key, String value) {
    boolean oneWord = value.strip().indexOf(' ') < 0 && value.strip().indexOf('\n') < 0;
    PartialString tidy = PartialString.of(ToolUrls.normalised(value));
    String scheme = Url.schemeOf(tidy);
    boolean isUrl =
        scheme == null
            ? URL_KEYS.contains(key) && BARE_HOST.matcher(value).lookingAt()
            : Url.isNetworkUrl(tidy) && (oneWord || URL_KEYS.contains(key));
    if (isUrl) {
      uses.add(new ToolUse.Fetch(value));
    } else if ("file".equals(scheme)) {
      addPath(tidy.chars());
    } else if (value.length() <= MAX_PATH_CHARS) {
      if (PATH_KEYS.contains(key) || PATH.matcher(value).matches() || (oneWord && readsMany())) {
        addPath(value);
      } else if (oneWord && value.indexOf('\0') < 0 && UTF_8.newEncoder().canEncode(value)) {
        uses.add(new ToolUse.Read(value));
      }
    }
  }

  private void addPath(String path) {
    if (has(WRITING) || !(has(READING) || has(SEARCHING))) {
      uses.add(new ToolUse.Change(path));
    } else if (path.contains("*")) {
      uses.add(new ToolUse.Read(path));
      addGlob(path);
    } else if (has(SEARCHING) || readsMany()) {
      uses.add(new ToolUse.Search(List.of(path), "", SearchFilter.NONE));
    } else {
      uses.add(new ToolUse.Read(path));
    }
  }

  /** Assumes that every file which the glob may match is read. */
  private void addGlob(String glob) {
    for (String one : AgentGlobs.alternatives(glob)) {
      int start = one.lastIndexOf('/', (one + "*").indexOf('*')) + 1;
      SearchFilter filter = new SearchFilter("", one.substring(start), "", false, false);
      uses.add(new ToolUse.Search(List.of(start == 0 ? "." : one.substring(0, start)), "", filter));
    }
  }

  private boolean readsMany() {
    return name.contains("read") && has(MANY) && !has(WRITING);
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
