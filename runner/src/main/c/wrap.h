// No sandbox can start inside that of `hostgate wrap`. So a launcher in there passes its call to a
// broker outside, which makes it from the environment in which the user started the wrap.
#ifndef HOSTGATE_WRAP_H
#define HOSTGATE_WRAP_H

// Starts the broker, which ends with this process. Returns NULL here, and returns again in a new
// process for each call from inside, with that call's arguments, folder and descriptors.
char **wrap_start_broker(void);

// In such a process, returns the caller's environment, and in any other NULL.
char **wrap_caller_environment(void);

// Inside a wrap, has the broker make the call, and ends as that does. Elsewhere it returns.
void wrap_pass_call(char *const *arguments);

#endif
