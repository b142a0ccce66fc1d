// Finds the file that a trapped call names: first as the caller sees it, and then outside the
// sandbox. Whatever the caller does meanwhile, a location's path is the true name of its folder
// outside.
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
  // The type of file that the caller sees there, or 0 if there is none.
  mode_t type;
  bool on_machine;
  // Whether it was not found because a folder on the way is missing.
  bool lacks_folder;
  bool ends_with_slash;
  bool by_descriptor;
};

// Finds the file as the caller sees it. Fails if the call should be left to the kernel.
bool location_find(pid_t thread, const struct named_file *file, struct location *location);

// Does the same in half the time for a path without links, by looking on the machine alone. That is
// right only inside a supervised folder, and only if the caller cannot mount.
bool location_find_on_machine(pid_t thread, const struct named_file *file,
                              struct location *location);

// Switches from the sandbox's view of the folder to the writable one outside. Fails if that is a
// different folder.
bool location_enter(struct location *location);

// Takes a path of the machine that the JVM has given.
bool location_of_path(const char *path, struct location *location);

// Tells whether a path of the machine has a symbolic link in it.
bool leads_through_link(const char *path);

// Gives the absolute path without following any link, which is quick but can be misled.
bool path_as_written(pid_t thread, const struct named_file *file, char path[PATH_MAX]);

#endif
