package dev.hostgate.sandbox.probe;

/** A program that is needed to run a command is missing or does not work on this machine. */
public final class SandboxUnavailableException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String remedy;

  SandboxUnavailableException(String problem, String remedy) {
    super(problem + ". " + remedy + ".");
    this.problem = problem;
    this.remedy = remedy;
  }

  public SandboxCapability.Fault faultOf(String program) {
    return new SandboxCapability.Fault(program, problem, remedy);
  }

  /** Returns the cause and its remedy, in whole sentences. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
