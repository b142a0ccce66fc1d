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
  /** Only for a rule: the format of each file follows from its name below the rule's path. */
  BY_NAME,
  /** Only for a rule: the path is a git folder, whatever its name. */
  GIT_FOLDER,
  /**
   * Only for a rule: the path is an agent's path in the home folder, which the rule's content
   * names.
   */
  AT_HOME
}
