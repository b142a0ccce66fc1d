#include "descriptors.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "failure.h"

void reserve_standard_streams(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY | O_CLOEXEC) != fd) {
      fail("cannot open /dev/null: %s", strerror(errno));
    }
  }
}

void set_inherited(int fd, bool inherited) { (void)fcntl(fd, F_SETFD, inherited ? 0 : FD_CLOEXEC); }

static void keep_pair(int result, const int ends[2]) {
  if (result < 0) {
    fail("cannot open a descriptor: %s (see ulimit -n)", strerror(errno));
  }
  set_inherited(ends[0], false);
  set_inherited(ends[1], false);
}

void make_socket_pair(int ends[2]) { keep_pair(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), ends); }

void make_pipe(int ends[2]) { keep_pair(pipe(ends), ends); }

void redirect_to_null(int fd) {
  int null = open("/dev/null", O_RDWR | O_CLOEXEC);
  (void)dup2(null, fd);
  close_descriptor(&null);
}

// This reads /proc, which is fine because only the Linux sandbox leaves anything running.
static void close_each(bool only_inherited, const int *kept, size_t count) {
  enum { DECIMAL = 10 };
  DIR *all = opendir("/proc/self/fd");
  for (const struct dirent *entry; all != NULL && (entry = readdir(all)) != NULL;) {
    int fd = (int)strtol(entry->d_name, NULL, DECIMAL);
    bool stays = entry->d_name[0] == '.' || fd == dirfd(all) ||
                 (only_inherited && (fd <= STDERR_FILENO || fcntl(fd, F_GETFD) != 0));
    for (size_t at = 0; at < count; at++) {
      stays |= fd == kept[at];
    }
    if (!stays) {
      close(fd);
    }
  }
  if (all != NULL) {
    closedir(all);
  }
}

void close_all_but(const int *kept, size_t count) { close_each(false, kept, count); }

void close_inherited(void) {
  int null = open("/dev/null", O_RDONLY | O_CLOEXEC);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    (void)dup2(null, fd);
  }
  close_descriptor(&null);
  close_each(true, NULL, 0);
}

void close_descriptor(int *fd) {
  if (*fd >= 0) {
    close(*fd);
  }
  *fd = -1;
}

static bool may_retry(int fd, short event) {
  struct pollfd wanted = {.fd = fd, .events = event};
  return errno == EINTR || (errno == EAGAIN && (poll(&wanted, 1, -1) > 0 || errno == EINTR));
}

ssize_t read_some(int fd, void *place, size_t size) {
  ssize_t got = 0;
  do {
    got = read(fd, place, size);
  } while (got < 0 && may_retry(fd, POLLIN));
  return got;
}

bool write_all(int fd, const void *data, size_t size) {
  const char *at = data;
  while (size > 0) {
    ssize_t written = write(fd, at, size);
    if (written >= 0) {
      at += written;
      size -= (size_t)written;
    } else if (!may_retry(fd, POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool is_readable(int fd) {
  struct pollfd wanted = {.fd = fd, .events = POLLIN};
  return poll(&wanted, 1, 0) > 0;
}
