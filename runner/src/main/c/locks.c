#include "locks.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "descriptors.h"
#include "platform.h"

enum { PATH };

struct lock {
  int fd;
  struct lock *next;
};

static struct lock *held;

bool lock_and_reply(const struct link *link, const struct message *request) {
  int fd = open(message_text(request, PATH), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  bool taken = fd >= 0 && platform_lock(fd, F_RDLCK);
  struct message reply = {.type = MESSAGE_LOCKED};
  message_add_number(&reply, taken);
  message_add_text(&reply, taken ? "" : strerror(errno));
  if (taken) {
    struct lock *lock = allocate(sizeof *lock);
    *lock = (struct lock){fd, held};
    held = lock;
  } else {
    close_descriptor(&fd);
  }
  return message_send(link, &reply);
}

void locks_list(struct buffer *descriptors) {
  for (const struct lock *lock = held; lock != NULL; lock = lock->next) {
    buffer_append(descriptors, &lock->fd, sizeof lock->fd);
  }
}

void locks_release(void) {
  for (const struct lock *lock = held; lock != NULL; lock = lock->next) {
    platform_lock(lock->fd, F_UNLCK);
  }
}

void locks_close(void) {
  while (held != NULL) {
    struct lock *lock = held;
    held = lock->next;
    close(lock->fd);
    free(lock);
  }
}
