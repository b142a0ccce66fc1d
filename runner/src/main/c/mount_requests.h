// The JVM's requests to copy mounts, and to attach the copies in the sandbox.
#ifndef HOSTGATE_MOUNT_REQUESTS_H
#define HOSTGATE_MOUNT_REQUESTS_H

#include <stdbool.h>

#include "message.h"

// Takes MESSAGE_COPY_MOUNTS or MESSAGE_ATTACH_MOUNTS. `namespace` is the sandbox's, or -1 before
// there is one. Returns whether the reply could be sent.
bool mount_and_reply(const struct link *jvm, const struct message *request, int namespace);

void mounts_discard(void);

#endif
