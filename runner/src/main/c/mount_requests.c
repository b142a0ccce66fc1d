#include "mount_requests.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "platform.h"

enum { PATHS, SOURCE, NAMESPACE };

// The descriptors of the copies that wait to be attached.
static struct buffer copies;

void mounts_discard(void) {
  for (size_t at = 0; at < copies.size; at += sizeof(int)) {
    int fd = -1;
    memcpy(&fd, copies.data + at, sizeof fd);
    close(fd);
  }
  buffer_free(&copies);
}

static int copy(const struct message *request, char *const *paths, int namespace) {
  enum mount_source source = (enum mount_source)message_number(request, SOURCE);
  int other = source == MOUNT_FROM_OTHER_SANDBOX
                  ? open(message_text(request, NAMESPACE), O_RDONLY | O_CLOEXEC)
                  : -1;
  int from = source == MOUNT_FROM_OTHER_SANDBOX ? other : namespace;
  int error = from >= 0 && platform_copy_mounts(from, source, paths, &copies) ? 0 : errno;
  close_descriptor(&other);
  return error;
}

static int attach(char *const *paths, int namespace) {
  size_t count = 0;
  while (paths[count] != NULL) {
    count++;
  }
  int error = EINVAL;
  if (count * sizeof(int) == copies.size) {
    error = platform_attach_mounts(namespace, paths, &copies) ? 0 : errno;
  }
  mounts_discard();
  return error;
}

bool mount_and_reply(const struct link *jvm, const struct message *request, int namespace) {
  char **paths = message_list(request, PATHS, 0);
  errno = EBADF;
  int error = request->type == MESSAGE_COPY_MOUNTS ? copy(request, paths, namespace)
                                                   : attach(paths, namespace);
  free((void *)paths);
  struct message reply = {.type = MESSAGE_MOUNTED};
  message_add_text(&reply, error == 0 ? "" : strerror(error));
  return message_send(jvm, &reply);
}
