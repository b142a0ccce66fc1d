// Where this copy of hostgate is, and what it takes to start a JVM on it.
#ifndef HOSTGATE_INSTALLATION_H
#define HOSTGATE_INSTALLATION_H

// In a checkout, the script named hostgate gives its own path with this as the first argument.
#define SCRIPT_OPTION "--script="

// `script` is that path, or NULL where this program is itself the one that users call.
void installation_locate(const char *script);

// Returns the real path that users call.
const char *installation_entry(void);

// Finds Java and a current build, making that first if need be. Returns the path of the build's
// launcher if it is another than this one, or NULL.
const char *installation_prepare(void);

// Replaces this process with a JVM. `options` names a file of JVM options in the folder of scripts.
_Noreturn void installation_exec_jvm(const char *options, const char *const *arguments);

#endif
