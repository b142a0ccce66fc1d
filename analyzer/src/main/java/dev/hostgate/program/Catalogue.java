package dev.hostgate.program;

import com.google.common.base.CharMatcher;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import dev.hostgate.program.everyday.Fact;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The programs that hostgate knows, from the JSON files in the resource folder {@code catalogue}.
 *
 * <p>Each file is one family: a {@code title} and a list of {@code programs}. An entry has {@code
 * names}; the class of its {@code model}, relative to this package; and {@code reads}, a sentence
 * or two of Markdown for the manual. With {@code versioned}, {@code python} also answers to {@code
 * python3.12}. {@code coversScript} is the one name that is a generated launcher script, such as
 * {@code gradlew}, which is not followed. Any entry may have the {@code word} and {@code number} of
 * a {@link Fact}. Its {@code examples} are run by the tests. Other keys are the model's own. A
 * model is loaded when its program is first met.
 */
public final class Catalogue {
  private static final List<String> FAMILIES =
      List.of(
          "shells",
          "http",
          "remote",
          "git",
          "javascript",
          "python",
          "languages",
          "system",
          "containers",
          "clouds",
          "data",
          "wrappers",
          "tasks",
          "interpreters",
          "everyday");
  private static final CharMatcher VERSION = CharMatcher.anyOf("0123456789.");
  private static final Catalogue INSTANCE = new Catalogue();

  private final List<Data> families = new ArrayList<>();
  private final Map<String, Entry> byName = new HashMap<>();

  private Catalogue() {
    for (String name : FAMILIES) {
      Data family = load("catalogue/" + name + ".json");
      families.add(family);
      for (Data program : family.get("programs").items()) {
        Entry entry = new Entry(program);
        for (Data alias : program.get("names").items()) {
          byName.put(alias.textOr(""), entry);
        }
      }
    }
  }

  /** Returns the model of a program, or null if it is not in the catalogue. */
  public static @Nullable Model find(String program) {
    Entry entry = INSTANCE.byName.get(program);
    if (entry == null) {
      entry = INSTANCE.byName.get(VERSION.trimTrailingFrom(program));
      if (entry == null || !entry.data.get("versioned").isTrue()) {
        return null;
      }
    }
    return entry.model();
  }

  /** Tells whether a project's own script of this name does no more than the model says. */
  public static boolean coversScript(String program) {
    Entry entry = INSTANCE.byName.get(program);
    return entry != null && program.equals(entry.data.get("coversScript").text());
  }

  /** Returns the catalogue's files, in the order of the manual. */
  public static List<Data> families() {
    return List.copyOf(INSTANCE.families);
  }

  private static Data load(String resource) {
    try (InputStream in = Objects.requireNonNull(Catalogue.class.getResourceAsStream(resource))) {
      return Format.JSON.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), resource);
    } catch (IOException | MalformedDataException e) {
      throw new IllegalStateException("cannot load " + resource, e);
    }
  }

  private static final class Entry {
    private final Data data;
    private volatile @Nullable Model model;

    Entry(Data data) {
      this.data = data;
    }

    /** Two threads may each make one; models have no state, so either will do. */
    Model model() {
      Model made = model;
      if (made == null) {
        made = Fact.addedTo(instantiate(), data);
        model = made;
      }
      return made;
    }

    private Model instantiate() {
      String name = Catalogue.class.getPackageName() + "." + data.get("model").text();
      try {
        Constructor<?> constructor = Class.forName(name).getConstructors()[0];
        return (Model)
            (constructor.getParameterCount() == 0
                ? constructor.newInstance()
                : constructor.newInstance(data));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot make the model at " + data.origin(), e);
      }
    }
  }
}
