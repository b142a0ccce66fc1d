package dev.hostgate.control;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.guard.ChangeReview;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.WaitingConnections;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** {@code hostgate review --watch}: shows one item at a time, and takes one key for it. */
public final class ReviewWatcher {
  private static final Duration KEY_STEP = Duration.ofMillis(20);
  private static final int STEPS_PER_LOOK = 10;

  /** A key that is pressed sooner than this after an item appears was meant for something else. */
  private static final Duration REACTION = Duration.ofMillis(400);

  /** More lines than this could push the item that is asked about off the screen. */
  private static final int MAX_ANNOUNCED = 3;

  private static final int MAX_ANNOUNCED_CHARS = 68;

  private final CliCall call;
  private final CallScope scope;
  private final HostgatePaths hostgatePaths;
  private final TerminalDialogue dialogue;
  private final WatchQueue queue;
  private final KeyReader keyReader;
  private String wrongKey = "";

  private ReviewWatcher(
      CliCall call, CallScope scope, HostgatePaths hostgatePaths, WatchQueue queue) {
    this.call = call;
    this.scope = scope;
    this.hostgatePaths = hostgatePaths;
    this.queue = queue;
    dialogue = new TerminalDialogue(call);
    // The launcher prints nothing while it reads for call.in(), so this JVM reads the terminal
    // itself.
    keyReader =
        KeyReader.reading(new FileInputStream(FileDescriptor.in), call.invocation().isTerminal(0));
  }

  /** Returns when the person quits, or the input ends. */
  @SuppressWarnings("try")
  public // The mode is only to be restored.
  static void watch(CliCall call, CallScope scope)
      throws BadInputException, SettingsException, IOException {
    call.requireOwnProcess();
    PolicyContext policyContext = scope.open();
    WaitingConnections connections = new WaitingConnections(policyContext.hostgatePaths());
    try (WatchQueue queue = new WatchQueue(policyContext.hostgatePaths(), connections);
        Closeable lock = connections.watch()) {
      if (lock == null) {
        throw new BadInputException("another 'hostgate review --watch' has this session already");
      }
      try (TerminalMode mode =
          call.invocation().isTerminal(0)
              ? new TerminalMode(TrustedPrograms.of(policyContext, scope.caller()))
              : null) {
        new ReviewWatcher(call, scope, policyContext.hostgatePaths(), queue).run();
      }
    }
  }

  private void run() throws IOException, BadInputException {
    dialogue.say(ChangeReview.catchUp(hostgatePaths));
    dialogue.say(
        "Watching " + Printable.shellQuote(hostgatePaths.session()) + ". Press q to quit.");
    while (!keyReader.isFinished()) {
      List<WatchItem> line = queue.list();
      if (line.isEmpty()) {
        Uninterruptibles.sleepUninterruptibly(KEY_STEP.multipliedBy(STEPS_PER_LOOK));
        continue;
      }
      show(line.get(0));
      queue.finish(line.get(0));
      if (!wrongKey.isEmpty()) {
        throw new BadInputException("the input has '" + wrongKey + "', which is none of the keys");
      }
    }
  }

  private void show(WatchItem item) throws IOException {
    dialogue.say(List.of("", item.title()));
    Prompter prompter = (question, keys) -> ask(item, question, keys);
    try {
      if (item instanceof WatchItem.Connection connection) {
        new DenialReview(scope, dialogue, prompter).review(connection.waiting());
      } else if (item instanceof WatchItem.Denial denial) {
        new DenialReview(scope, dialogue, prompter).review(denial.entry());
      } else if (item instanceof WatchItem.Request request) {
        new RequestReview(dialogue, prompter).review(request.stored(), scope.open());
      } else if (item instanceof WatchItem.Change held) {
        new ChangeReviews(hostgatePaths, dialogue, prompter).review(held.change());
      }
    } catch (SettingsException | BadInputException | IOException | InvalidPathException e) {
      dialogue.sayError(String.valueOf(e.getMessage()));
      call.err().flush();
    }
  }

  /**
   * Waits for the answer. The item stays until then, so that a key can never apply to another item.
   */
  private String ask(WatchItem item, String question, String keys) throws IOException {
    Set<Object> known = new HashSet<>(Set.of(item.subject()));
    queue.list().forEach(other -> known.add(other.subject()));
    if (keyReader.isTerminal()) {
      // The launcher replies only after it has written all that came before.
      call.launcher().features();
      Uninterruptibles.sleepUninterruptibly(REACTION);
      keyReader.discardTyped();
    }
    dialogue.prompt(question);
    int room = MAX_ANNOUNCED;
    for (int step = 1; !keyReader.isFinished(); step++) {
      Character key = keyReader.next();
      if (key == null) {
        Uninterruptibles.sleepUninterruptibly(KEY_STEP);
        room -= step % STEPS_PER_LOOK == 0 ? announce(item, question, known, room) : 0;
      } else if (keys.indexOf(key) >= 0) {
        dialogue.say(key.toString());
        return key.toString();
      } else if (key == KeyReader.LATER) {
        break;
      } else if (!keyReader.isTerminal()) {
        // Any keys that follow would apply to the wrong items.
        wrongKey = key.toString();
        break;
      }
    }
    dialogue.say("");
    return "";
  }

  /** Names what has arrived while a question is open, and returns how many it named. */
  private int announce(WatchItem open, String question, Set<Object> known, int room)
      throws IOException {
    List<String> lines =
        queue.list().stream()
            .filter(item -> known.add(item.subject()))
            .limit(room)
            .map(item -> "  In line: " + StringUtils.abbreviate(item.title(), MAX_ANNOUNCED_CHARS))
            .toList();
    if (!lines.isEmpty()) {
      dialogue.say("");
      dialogue.say(lines);
      dialogue.say("First answer this. " + open.title());
      dialogue.prompt(question);
    }
    return lines.size();
  }
}
