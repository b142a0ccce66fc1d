// Finds the file that a trapped call names: first as the caller sees it, and then on the machine.
// Whatever the caller does meanwhile, a location's path is the true name of its folder there.
#ifndef HOSTGATE_LOCATION_H
#define HOSTGATE_LOCATION_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

#include "file_calls.h"

struct location {
  // Absolute, and with no symbolic link before its last name.
  char path[PATH_MAX];
  const char *name;
  // The folder that holds it: the machine's, or else the sandbox's.
  int folder;
  // What the caller sees there. It is 0 if there is nothing.
  mode_t type;
  bool on_machine;
  // Whether it was not found because a folder on the way is missing.
  bool lacks_folder;
  bool ends_with_slash;
  bool by_descriptor;
};

// Fails if the kernel is to deal with the call alone.
bool location_find(pid_t thread, const struct named_file *file, struct location *location);

// Does the same in half the time for a path without links, by looking on the machine alone. That is
// right only inside a supervised folder, and only if the caller cannot mount.
bool location_find_on_machine(pid_t thread, const struct named_file *file,
                              struct location *location);

// Exchanges the folder for the machine's, where it can be written. Fails if that is another one.
bool location_enter(struct location *location);

// Takes a path of the machine that the JVM has given.
bool location_of_path(const char *path, struct location *location);

// Tells whether a path of the machine has a symbolic link in it.
bool leads_through_link(const char *path);

// Gives the absolute path without following any link, which is quick but can be misled.
bool spell_path(pid_t thread, const struct named_file *file, char path[PATH_MAX]);

#endif
