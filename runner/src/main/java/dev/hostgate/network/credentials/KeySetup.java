package dev.hostgate.network.credentials;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run needs for lent ssh keys or signing: its sockets, files, variables and notes. */
public final class KeySetup implements AutoCloseable {
  /** Answers one client of a socket. */
  public interface Service {
    void serve(InputStream in, OutputStream out) throws IOException;
  }

  /** Makes the folder that only this run's sandbox sees. */
  public interface Folder {
    Path get() throws IOException;
  }

  private final PolicyContext policyContext;
  private final MaskedWorkspace view;
  private final SandboxPolicyBuilder policyBuilder;
  private final Folder folder;
  private final Map<String, String> variables;
  private final LendingLog log;
  private final boolean byAgent;
  private final List<LentSocket> sockets = new ArrayList<>();
  private @Nullable KeyPrograms programs;

  public KeySetup(
      PolicyContext policyContext,
      MaskedWorkspace view,
      SandboxPolicyBuilder policyBuilder,
      Folder folder,
      Map<String, String> variables,
      LendingLog log,
      boolean byAgent) {
    this.policyContext = policyContext;
    this.view = view;
    this.policyBuilder = policyBuilder;
    this.folder = folder;
    this.variables = variables;
    this.log = log;
    this.byAgent = byAgent;
  }

  public PolicyContext policyContext() {
    return policyContext;
  }

  public MaskedWorkspace view() {
    return view;
  }

  public LendingLog log() {
    return log;
  }

  public Path folder() throws IOException {
    return folder.get();
  }

  public synchronized KeyPrograms programs() {
    if (programs == null) {
      SandboxPolicy rules = policyBuilder.build(false);
      programs = new KeyPrograms(policyContext, new WritableLocations(policyContext, () -> rules));
    }
    return programs;
  }

  /** Returns the end of a note whose step only a person can take. */
  public String personsStep(String call) {
    return (byAgent ? "ask the user to run: " : "run: ") + call;
  }

  /** Returns what the command will find in a variable, or nothing. */
  public String variable(String name) {
    return variables.getOrDefault(name, view.environment().getOrDefault(name, ""));
  }

  public void set(String name, String value) {
    variables.put(name, value);
  }

  /** Shows the command other text, which must hold no secret, in place of a file. */
  public void show(Path file, String text) {
    policyBuilder.replacing(file, text, "what a lent key needs");
  }

  /** Shows the command a file that the sandbox hides, if it holds no private key. */
  public void showPublic(Path file) {
    try {
      if (programs().isTrusted(file) && programs().writableLocations().isHidden(file)) {
        String text = Files.readString(file);
        if (!text.contains("PRIVATE KEY")) {
          show(file, text);
        }
      }
    } catch (IOException unreadable) {
      // Then the program could not read it outside the sandbox either.
    }
  }

  /** Tells whether the settings let the command reach a socket of the machine. */
  public boolean reaches(Path socket) {
    return policyBuilder.build(false).sockets().stream().anyMatch(socket::startsWith);
  }

  /**
   * Starts a socket and returns its path. It fails under {@code strict}, whose ban on Unix sockets
   * lending must not lift.
   */
  public Path serve(String name, int maxClients, Service service) throws UnusableKeyException {
    if (policyBuilder.build(false).forbidsUnixSockets()) {
      throw new UnusableKeyException(
          "it takes a Unix socket, and network.strict forbids those while"
              + " network.allowUnixSockets is empty");
    }
    try {
      Path path = folder().resolve(name);
      LentSocket socket = new LentSocket(path, maxClients, service);
      sockets.add(socket);
      socket.start();
      policyBuilder.withOwnSocket(path);
      return path;
    } catch (IOException e) {
      throw new UnusableKeyException("its socket cannot be made: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    for (LentSocket socket : sockets) {
      socket.close();
    }
  }
}
