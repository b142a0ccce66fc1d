package dev.hostgate.tool.code;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.CodeValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The library functions of one language that hostgate knows, from the JSON file named after it.
 * {@code docs/schemas/calls.schema.json} describes the keys.
 */
final class CallTable {
  private static final Map<CodeLanguage, CallTable> TABLES = new ConcurrentHashMap<>();
  private static final String ANY = CodeValue.UNKNOWN.name();
  private static final CharMatcher CAPITAL = CharMatcher.inRange('A', 'Z');

  private final Map<String, CallRule> rules = new HashMap<>();

  /** For each name that leads to a rule, its members' full names. */
  private final Map<String, Map<String, String>> members = new HashMap<>();

  private final Set<String> handlerDecorators = new HashSet<>();
  private final Set<String> standardModules = new HashSet<>();
  private final Set<String> exits = new HashSet<>();

  private CallTable(DocumentNode file) {
    handlerDecorators.addAll(expand(file.get("handlerDecorators").textOr("")));
    standardModules.addAll(expand(file.get("standardModules").textOr("")));
    exits.addAll(expand(file.get("exits").textOr("")));
    for (DocumentNode entry : file.get("calls").items()) {
      CallRule rule = CallRule.of(entry);
      for (String name : expand(String.join(" ", entry.get("names").texts()))) {
        if (rules.put(name, rule) != null) {
          throw new IllegalStateException(name + " is listed twice, at " + entry.origin());
        }
        register(name);
      }
      rule.words("url").stream()
          .filter(path -> path.startsWith("&"))
          .forEach(setting -> register(setting.substring(1)));
    }
  }

  static CallTable of(CodeLanguage language) {
    return TABLES.computeIfAbsent(language, unused -> new CallTable(load(language)));
  }

  private static DocumentNode load(CodeLanguage language) {
    return JsonReader.resource(CallTable.class, Ascii.toLowerCase(language.name()) + ".json");
  }

  /** Splits at blanks, and makes {@code a.b} and {@code a.c} of <code>a.{b,c}</code>. */
  private static List<String> expand(String names) {
    List<String> expanded = new ArrayList<>();
    for (String name : Splitter.on(' ').omitEmptyStrings().split(names)) {
      int open = name.indexOf('{');
      if (open < 0) {
        expanded.add(name);
        continue;
      }
      int close = name.indexOf('}', open);
      for (String part : Splitter.on(',').split(name.substring(open + 1, close))) {
        expanded.addAll(expand(name.substring(0, open) + part + name.substring(close + 1)));
      }
    }
    return expanded;
  }

  private void register(String name) {
    members.computeIfAbsent(name, unused -> new HashMap<>());
    int dot = name.lastIndexOf('.');
    if (dot > 0) {
      String owner = name.substring(0, dot);
      register(owner);
      members.computeIfAbsent(owner, unused -> new HashMap<>()).put(name.substring(dot + 1), name);
    }
  }

  @Nullable CallRule rule(String name) {
    return rules.get(name);
  }

  /** Tells whether any rule is of this module or object. */
  boolean knows(String name) {
    return members.containsKey(name);
  }

  /** Returns the table's name for a module or a built-in name. */
  String global(String name) {
    return knows(name) ? name : ANY;
  }

  /** Returns the table's name for a member: its own, that of a wildcard, or {@code *}. */
  String member(String owner, String name) {
    String own = members.getOrDefault(owner, Map.of()).get(name);
    if (own != null) {
      return own;
    }
    Map<String, String> wildcards = members.getOrDefault(ANY, Map.of());
    String anywhere = wildcards.get(name);
    int lastWord = anywhere == null ? CAPITAL.lastIndexIn(name) : -1;
    if (lastWord >= 0) {
      anywhere = wildcards.get(ANY + name.substring(lastWord));
    }
    return anywhere == null ? ANY : anywhere;
  }

  Set<String> membersOf(String owner) {
    return owner.equals(ANY) ? Set.of() : members.getOrDefault(owner, Map.of()).keySet();
  }

  /** Tells whether a function, by its name as written, never returns. */
  boolean isExit(String name) {
    return exits.contains(name);
  }

  boolean isHandlerDecorator(String name) {
    return handlerDecorators.contains(name);
  }

  /** Tells whether a module is common and comes with the language, so that no file is sought. */
  boolean isStandard(String module) {
    return standardModules.contains(module);
  }
}
