#ifndef HOSTGATE_LANDLOCK_H
#define HOSTGATE_LANDLOCK_H

#include <stdbool.h>

// From now on this process can make a Unix socket's file only in that folder.
bool landlock_confine_new_sockets(int folder);

#endif
