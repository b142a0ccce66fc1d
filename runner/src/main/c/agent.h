// An agent adds variables from a project's files to its calls of hostgate. So for those calls the
// launcher goes by the environment that the agent itself was started with, which no file changes.
#ifndef HOSTGATE_AGENT_H
#define HOSTGATE_AGENT_H

// If an agent has made this call, puts its starting environment in the place of this process's.
void agent_adopt_environment(char *const *arguments);

// Returns that agent's name, or an empty text.
const char *agent_name(void);

// Returns the environment that this process was started with, which is for the command.
char **environment_of_caller(void);

#endif
