#include "relay.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "descriptors.h"
#include "failure.h"
#include "server.h"

static bool copy(int from, int to) {
  char block[BUFSIZ];
  ssize_t size = 0;
  while ((size = read_some(from, block, sizeof block)) > 0) {
    if (!write_all(to, block, (size_t)size)) {
      return false;
    }
  }
  return size == 0;
}

void run_relay(const char *path) {
  struct sockaddr_un address = server_address(path);
  int peer = socket(AF_UNIX, SOCK_STREAM, 0);
  if (peer < 0 || connect(peer, (struct sockaddr *)&address, sizeof address) < 0 ||
      !copy(STDIN_FILENO, peer) || shutdown(peer, SHUT_WR) < 0 || !copy(peer, STDOUT_FILENO)) {
    fail("no answer from %s: %s", path, strerror(errno));
  }
  _exit(0);
}
