package dev.hostgate.tool.code;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CodeValue;
import java.util.List;

/** What some functions of a library do: one entry of a {@link CallTable}. */
record CallRule(Action action, DocumentNode entry) {
  /** The values of an entry's {@code does}, which spells them in camel case. */
  enum Action {
    /** Contacts the entry's {@code url}, or else its {@code host} and {@code port}. */
    CONTACT,
    /** Does nothing but give the object that {@code returns} names, with its {@code baseUrl}. */
    CREATE,
    /** Replaces the network with a mock, so that later web requests go nowhere. */
    MOCK,
    /** Starts the program that the arguments spell, from the position {@code from} on. */
    RUN,
    /** Gives its first argument to a shell. */
    SHELL,
    /** Gives the argument that {@code value} selects, or else the first. */
    PASS,
    /** Is the method {@code method} of its first argument, or else the one of its own name. */
    METHOD,
    NUMBER,
    FORMAT,
    JOIN_PATH,
    PARENT,
    /** Resolves the argument {@code value} against the URL {@code baseUrl}. */
    RESOLVE_URL,
    JOIN_HOST_PORT,
    MAP,
    LIST,
    MERGE,
    RANGE,
    ENUMERATE,
    /** Calls its first argument with each item of its second. */
    CALL_EACH,
    /** Calls the argument {@code value} with {@code arguments}, or else those {@code from} on. */
    CALL_WITH,
    GET_VARIABLE,
    SET_VARIABLE,
    LOAD_DOTENV,
    OPEN_FILE,
    /** Tells whether the path that it gets exists. */
    FILE_EXISTS,
    /** Parses text in the entry's {@code format}. */
    PARSE,
    /** Declares a command-line option with the default {@code value}. */
    OPTION,
    /** Declares a Go flag, and gives its value. */
    FLAG,
    SUBCOMMANDS,
    SUBCOMMAND,
    OPTION_DEFAULTS,
    /** Gives the options' values, or ends the program if it is asked for help. */
    PARSED_OPTIONS,
    REQUIRE,
    ADD_SEARCH_PATH,
    WORKING_FOLDER,
    /** Is no function, but the environment. */
    ENVIRONMENT,
    /** Is no function, but the command line, from the position {@code from} on. */
    ARGUMENTS,
    /** Is no function, but the entry's {@code text}. */
    TEXT,
    /** Is no function, but the module that was started. */
    MAIN_MODULE
  }

  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  static CallRule of(DocumentNode entry) {
    boolean contacts = entry.get("url").isPresent() || entry.get("host").isPresent();
    String action = entry.get("does").textOr(contacts ? "contact" : "create");
    return new CallRule(
        Action.valueOf(CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, action)), entry);
  }

  /** Returns the blank-separated words of a key; none if the entry lacks it. */
  List<String> words(String key) {
    return WORDS.splitToList(entry.get(key).textOr(""));
  }

  /** Returns the first argument that a key's paths select and that is there. */
  CodeValue select(String key, CallArguments arguments) {
    CodeValue result = CodeValue.Constant.NULL;
    for (String path : words(key)) {
      CodeValue value = arguments.select(path);
      if (value != CodeValue.Constant.NULL && !value.equals(CodeValue.UNKNOWN)) {
        return value;
      }
      result = value == CodeValue.Constant.NULL ? result : value;
    }
    return result;
  }

  /** Returns the argument that {@code value} selects, or else the first. */
  CodeValue value(CallArguments arguments) {
    return entry.get("value").isPresent() ? select("value", arguments) : arguments.get(0);
  }

  int from() {
    return Integer.parseInt(entry.get("from").textOr("0"));
  }
}
