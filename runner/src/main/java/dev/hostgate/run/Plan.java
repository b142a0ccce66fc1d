package dev.hostgate.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.hostgate.ask.Question;
import dev.hostgate.credential.CommandEnvironment;
import dev.hostgate.proxy.Gateway;
import dev.hostgate.sandbox.Fence;
import dev.hostgate.sandbox.ShellText;
import dev.hostgate.shell.words.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the launcher is to do for a {@code run}. It is four fields, each ended by NUL: the {@link
 * ShellText} that sets run.sh's variables; that of the {@link Fence}, if there is one; the kind of
 * the plan; and the command, the question or the text to print.
 *
 * <p>The launcher acts only on a whole plan, so one that is cut short runs nothing.
 */
public final class Plan {
  /** Linux's MAX_ARG_STRLEN, which counts the closing NUL. */
  private static final int ARGUMENT_LIMIT = 128 * 1024;

  private final ShellText values = new ShellText();
  private ShellText steps = new ShellText();
  private String kind = "";
  private String text = "";

  private Plan() {}

  /** Returns the plan that prints some text, such as the help, and exits. */
  public static Plan exit(String output, int status) {
    Plan plan = new Plan().end("exit", output);
    plan.values.assign("status", Integer.toString(status));
    return plan;
  }

  /** Returns the plan that asks at the terminal, and then calls hostgate again with the answer. */
  public static Plan ask(Question question) {
    Plan plan = new Plan().end("question", question.text());
    plan.values.assign("fingerprint", question.fingerprint());
    return plan;
  }

  static Plan inShell(String bash) {
    Plan plan = new Plan();
    plan.values.assign("shell", bash);
    return plan;
  }

  /** Has the launcher give back what it changed of these entries, the caller's environment. */
  public Plan restoring(List<byte[]> environment) {
    values.appendBytes("originals", Restoration.candidates(environment));
    return this;
  }

  /** Changes the working folder first. */
  Plan folder(Path folder) {
    values.assign("folder", folder.toString());
    return this;
  }

  /** Changes the caller's variables. The values of those that are removed are not in the plan. */
  Plan environment(CommandEnvironment environment) {
    List<String> variables = new ArrayList<>();
    List<String> options = new ArrayList<>();
    for (String name : environment.removed()) {
      if (Names.isName(name)) {
        variables.add(name);
      } else {
        options.addAll(List.of("-u", name));
      }
    }
    values.append("withheld", variables).append("removals", options);
    return set(environment.added());
  }

  /** Sends the command to its proxy, and has the launcher print what that has to say. */
  Plan crossing(Crossing crossing) {
    values.assign("notes_file", Gateway.notesFile(crossing.folder()).toString());
    return set(crossing.variables());
  }

  private Plan set(Map<String, String> variables) {
    List<String> entries = new ArrayList<>();
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      entries.add(variable.getKey() + "=" + variable.getValue());
    }
    values.append("additions", entries);
    return this;
  }

  /** Puts the shell behind the fence, and has the launcher wait to print the notes. */
  Plan fence(Fence fence, Notes notes) {
    steps = fence.steps();
    values.append("notes", notes.always()).append("failure_notes", notes.onFailure());
    values.append("guesses", notes.guesses());
    return this;
  }

  Plan command(String command) {
    return end("command", command);
  }

  /** A command too long for one argument follows its length, to end of file. */
  public void writeTo(OutputStream launcher) throws IOException {
    byte[] last = text.getBytes(UTF_8);
    boolean tooLong = kind.equals("command") && last.length >= ARGUMENT_LIMIT;
    ByteArrayOutputStream plan = new ByteArrayOutputStream();
    field(plan, values.bytes());
    field(plan, steps.bytes());
    field(plan, (tooLong ? "long-command" : kind).getBytes(UTF_8));
    if (tooLong) {
      field(plan, Integer.toString(last.length).getBytes(UTF_8));
      plan.writeBytes(last);
    } else {
      field(plan, last);
    }
    plan.writeTo(launcher);
    launcher.flush();
  }

  private Plan end(String kind, String text) {
    this.kind = kind;
    this.text = text;
    return this;
  }

  private static void field(ByteArrayOutputStream plan, byte[] bytes) {
    if (Bytes.contains(bytes, (byte) 0)) {
      throw new IllegalArgumentException("a NUL would end a field of the plan early");
    }
    plan.writeBytes(bytes);
    plan.write(0);
  }
}
