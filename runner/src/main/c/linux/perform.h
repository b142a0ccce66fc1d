// Makes a trapped call on the caller's behalf, with the caller's rights.
#ifndef HOSTGATE_PERFORM_H
#define HOSTGATE_PERFORM_H

#include "file_calls.h"
#include "location.h"

// Both locations must have been entered. No link is followed, so nothing but they can be reached.
// Returns 0 or, for an open, the descriptor; or else -1, and sets errno.
int perform(const struct file_call *call, const struct location *file,
            const struct location *source);

// Gives a name to the caller's open file that has none, as one made with O_TMPFILE.
int perform_link_of_unnamed(const struct file_call *call, const struct location *file);

#endif
