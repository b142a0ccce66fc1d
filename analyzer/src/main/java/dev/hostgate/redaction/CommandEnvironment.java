package dev.hostgate.redaction;

import dev.hostgate.value.Wildcards;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The environment that a command is analysed and run with.
 *
 * @param removed the sorted names of the caller's variables whose values it does not get
 * @param added what hostgate sets. None of it is secret
 */
public record CommandEnvironment(
    Map<String, String> variables, List<String> removed, Map<String, String> added) {

  /**
   * Proxy variables stay, since on the machine's network they may be the only way out. On a
   * filtered network the command gets hostgate's proxy instead.
   */
  private static final Pattern PROXY = Pattern.compile("(?i)(https?|ftp|all)_proxy");

  /**
   * Variables that name a package source lose only their login. Without them, a tool would ask a
   * public registry for a private package.
   */
  private static final Pattern SOURCE =
      Pattern.compile("(?i)INDEX|REGISTR|MIRROR|PROXY|REPOSITOR|FIND_LINKS");

  /**
   * A variable that is one plain URL also loses only its login. Without it, a database's client
   * would turn to the local server.
   */
  private static final Pattern PLAIN_URL =
      Pattern.compile("[\\w+]++://[^/@\\s]*+@[\\w.:,\\[\\]-]++(?:/[\\w.-]*+)?(?:\\?[^\\s$]*+)?");

  /**
   * Returns the environment inside the sandbox.
   *
   * @param passed names to keep, in which {@code *} stands for any text
   */
  public static CommandEnvironment inside(Map<String, String> caller, List<String> passed) {
    return of(caller, passed, true);
  }

  /** Returns the environment outside the sandbox, which lacks only the agents' sign-ins. */
  public static CommandEnvironment outside(Map<String, String> caller, List<String> passed) {
    return of(caller, passed, false);
  }

  private static CommandEnvironment of(
      Map<String, String> caller, List<String> passed, boolean sandboxed) {
    Map<String, String> variables = new HashMap<>(caller);
    List<String> removed = new ArrayList<>();
    Map<String, String> added = new TreeMap<>();
    for (Map.Entry<String, String> variable : caller.entrySet()) {
      String name = variable.getKey();
      boolean secret =
          sandboxed
              ? SecretValues.isSecret(name, variable.getValue()) && !PROXY.matcher(name).matches()
              : SecretNames.isAgentSignIn(name);
      if (secret && !isPassed(name, passed)) {
        variables.remove(name);
        removed.add(name);
        String bare = SafeKeyFilter.withoutLogin(variable.getValue());
        boolean stays =
            SOURCE.matcher(name).find() || PLAIN_URL.matcher(variable.getValue()).matches();
        if (stays && !SecretValues.isSecret(name, bare)) {
          added.put(name, bare);
        }
      }
    }
    Collections.sort(removed);
    if (sandboxed) {
      added.putAll(GitHubCredentialHelper.variables(variables));
    }
    variables.putAll(added);
    return new CommandEnvironment(
        Collections.unmodifiableMap(variables), List.copyOf(removed), added);
  }

  /** Returns this environment with these variables set, none of which may be secret. */
  public CommandEnvironment with(Map<String, String> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<String, String> all = new HashMap<>(variables);
    Map<String, String> set = new TreeMap<>(added);
    all.putAll(more);
    set.putAll(more);
    List<String> gone = removed.stream().filter(name -> !more.containsKey(name)).toList();
    return new CommandEnvironment(Collections.unmodifiableMap(all), gone, set);
  }

  /**
   * An agent's sign-in is passed only by its exact name, since a pattern may match it by accident.
   */
  private static boolean isPassed(String name, List<String> passed) {
    for (String entry : passed) {
      if (SecretNames.isAgentSignIn(name) ? entry.equals(name) : Wildcards.matches(entry, name)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the removed variables whose names stand in the text as whole words. */
  public List<String> removedIn(String text) {
    List<String> named = new ArrayList<>();
    for (String name : removed) {
      for (int at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
        if (!isNamePart(text, at - 1) && !isNamePart(text, at + name.length())) {
          named.add(name);
          break;
        }
      }
    }
    return named;
  }

  private static boolean isNamePart(String text, int at) {
    return at >= 0
        && at < text.length()
        && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)));
  }

  /** Leaves the values out, so that they cannot reach a log. */
  @Override
  public String toString() {
    return "CommandEnvironment[removed=" + removed + ", added=" + added.keySet() + "]";
  }
}
