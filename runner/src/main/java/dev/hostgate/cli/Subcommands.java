package dev.hostgate.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The subcommands by name. Only the one that is called gets loaded. */
enum Subcommands {
  CHECK("check"),
  RUN("run"),
  WRAP("wrap"),
  HOOK("hook"),
  INSTALL("install"),
  UNINSTALL("uninstall"),
  SERVER("server"),
  LINT("lint"),
  INIT("init"),
  STATUS("status"),
  DOCTOR("doctor"),
  SANDBOX("sandbox"),
  NET("net"),
  PATH("path"),
  AUTH("auth"),
  REVIEW("review"),
  JOBS("jobs"),
  TRUST("trust"),
  ;

  private final String word;

  Subcommands(String word) {
    this.word = word;
  }

  Subcommand create() {
    return switch (this) {
      case CHECK -> new CheckCommand();
      case RUN -> new RunCommand();
      case WRAP -> new WrapCommand();
      case HOOK -> new HookCommand();
      case INSTALL -> new InstallCommand(true);
      case UNINSTALL -> new InstallCommand(false);
      case SERVER -> new ServerCommand();
      case LINT -> new LintCommand();
      case INIT -> new InitCommand();
      case STATUS -> new StatusCommand();
      case DOCTOR -> new DoctorCommand();
      case SANDBOX -> new SandboxCommand();
      case NET -> new NetCommand();
      case PATH -> new PathCommand();
      case AUTH -> new AuthCommand();
      case REVIEW -> new ReviewCommand(true);
      case JOBS -> new JobsCommand();
      case TRUST -> new TrustCommand();
    };
  }

  /** Returns the subcommand that the first argument names, or null. */
  static @Nullable Subcommand of(List<String> arguments) {
    for (Subcommands known : values()) {
      if (!arguments.isEmpty() && known.word.equals(arguments.get(0))) {
        return known.create();
      }
    }
    return null;
  }
}
