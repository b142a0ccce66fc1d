// Makes a trapped call on the caller's behalf, with the caller's rights.
#ifndef HOSTGATE_FILE_OPERATIONS_H
#define HOSTGATE_FILE_OPERATIONS_H

#include "file_calls.h"
#include "location.h"

// Both locations must have passed location_enter. No link is followed, so no other file can be
// reached. Returns 0, or the descriptor for an open. On failure it returns -1 and sets errno.
int perform_file_call(const struct file_call *call, const struct location *file,
                      const struct location *source);

// Gives a name to the caller's open file that has none, as one made with O_TMPFILE.
int perform_link_of_unnamed(const struct file_call *call, const struct location *file);

#endif
