package dev.hostgate.tool.catalog;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.support.OptionTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * The option, subcommand and setting tables of the Java models, from the catalogue's {@code tables}
 * folder. A file is named without its ending, as in {@code forge/gh}, and is read when one of its
 * tables is first asked for. {@code docs/schemas/tables.schema.json} describes the keys.
 *
 * <p>Pass the names of files and tables as string literals: {@code CatalogTablesTest} finds them in
 * the source, and fails if a table is missing or unused.
 */
public final class ToolTables {
  private static final List<String> ANY_COMMAND = List.of("*");
  private static final ConcurrentMap<String, ToolTables> FILES = new ConcurrentHashMap<>();

  private final String file;
  private final DocumentNode tables;
  private final Map<List<String>, String> tableOfCommand = new HashMap<>();
  private final Map<String, OptionTable> optionTables = new ConcurrentHashMap<>();

  private ToolTables(String file) {
    this.file = "tables/" + file + ".json";
    this.tables = ToolCatalog.load(this.file);
    for (Map.Entry<String, DocumentNode> table : tables.entries().entrySet()) {
      for (String command : table.getValue().get("commands").texts()) {
        tableOfCommand.put(Splitter.on(' ').splitToList(command), table.getKey());
      }
    }
  }

  /** Returns a table of options. */
  public static OptionTable options(String file, String table) {
    return of(file).optionTable(table);
  }

  /**
   * Returns the options of a subcommand: the table whose {@code commands} hold the longest start of
   * {@code words}, or else the one that holds {@code *}.
   */
  public static OptionTable optionsFor(String file, List<String> words) {
    ToolTables tool = of(file);
    for (int length = words.size(); length >= 0; length--) {
      String table = tool.tableOfCommand.get(length == 0 ? ANY_COMMAND : words.subList(0, length));
      if (table != null) {
        return tool.optionTable(table);
      }
    }
    throw new IllegalStateException(tool.file + " has no table for the command *");
  }

  /** Returns a table of names, in the order of the file. */
  public static Set<String> names(String file, String table) {
    ImmutableSet.Builder<String> names = ImmutableSet.builder();
    DocumentNode data = of(file).table(table);
    for (String base : data.get("extends").texts()) {
      names.addAll(names(file, base));
    }
    return names.addAll(data.get("names").texts()).build();
  }

  /** Returns a table that maps one name to another, in the order of the file. */
  public static Map<String, String> map(String file, String table) {
    ImmutableMap.Builder<String, String> map = ImmutableMap.builder();
    of(file).table(table).get("map").entries().forEach((key, to) -> map.put(key, to.textOr("")));
    return map.buildOrThrow();
  }

  private static ToolTables of(String file) {
    return FILES.computeIfAbsent(file, ToolTables::new);
  }

  private DocumentNode table(String name) {
    DocumentNode table = tables.get(name);
    if (!table.isPresent()) {
      throw new IllegalStateException(file + " has no table " + name);
    }
    return table;
  }

  /** Two threads may each build the table. It is immutable, so either copy will do. */
  private OptionTable optionTable(String name) {
    OptionTable built = optionTables.get(name);
    if (built == null) {
      DocumentNode data = table(name);
      String base = data.get("extends").text();
      built = (base == null ? OptionTable.EMPTY : optionTable(base)).with(data);
      optionTables.put(name, built);
    }
    return built;
  }
}
