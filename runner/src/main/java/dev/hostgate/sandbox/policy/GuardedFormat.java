package dev.hostgate.sandbox.policy;

/** What a guarded file is, which decides how a change to it is judged. */
public enum GuardedFormat {
  GIT_CONFIG,
  GIT_HOOK,
  /** A script of husky's, which is a hook once git's configuration leads to it. */
  HUSKY_SCRIPT,
  /** A file named .git, which says where the git folder is. */
  GIT_POINTER,
  /** The file commondir, which says where a git folder's configuration and hooks are. */
  GIT_COMMON_FOLDER,
  /** A HEAD outside any git folder. git would take the folder that has it for one. */
  GIT_HEAD,
  AGENT_JSON,
  AGENT_TOML,
  OPENCODE_JSON,
  /** A file in which an agent keeps counters or its sign-in, and also switches. */
  AGENT_STATE,
  MCP_SERVERS,
  /** A file of variables that an agent loads. */
  DOTENV,
  /** A skill, command or subagent, which may declare hooks. */
  INSTRUCTIONS,
  /** Any other file of an agent's, such as a hook's script. */
  AGENT_CODE,
  HOSTGATE_SETTINGS,
  /** A symbolic link that would move guarded files elsewhere. */
  LINK,
  /** A tracked file that the command may not read. */
  HIDDEN,
  /** For a rule only: the names below its path, as that was written, tell the formats. */
  BY_NAME,
  /** The same, for a git folder of any name. */
  GIT_FOLDER,
  /** The same, for an agent's place at home. The rule's content says what its path is there. */
  AT_HOME
}
