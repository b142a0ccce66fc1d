// An agent adds variables from a project's files to its calls of hostgate. For those calls the
// launcher therefore uses the environment that the agent itself was started with, which no file can
// change.
#ifndef HOSTGATE_AGENT_H
#define HOSTGATE_AGENT_H

// If an agent has made this call, replaces this process's environment with the agent's starting
// one.
void agent_adopt_environment(char *const *arguments);

// Returns that agent's name, or an empty text.
const char *agent_name(void);

// Returns the environment that this process was started with, which the command gets.
char **environment_of_caller(void);

#endif
