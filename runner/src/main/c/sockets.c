#include "sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "platform.h"

enum { ID, PRIVILEGED, ITEMS, NAMESPACE };
enum { OPEN_TUNNEL, OPEN_ROUTE, OPEN_LISTENER, OPEN_DATAGRAM, OPEN_CONNECTION };
enum { BACKLOG = 4096, CONNECT_MILLISECONDS = 10, IP_VERSION_6 = 6 };

struct item {
  uint8_t kind;
  uint8_t ip_version;
  uint8_t port[2];
  uint8_t address[16];
};

union address {
  struct sockaddr any;
  struct sockaddr_in four;
  struct sockaddr_in6 six;
};

static socklen_t address_of(const struct item *item, union address *address) {
  memset(address, 0, sizeof *address);
  if (item->ip_version == IP_VERSION_6) {
    address->six.sin6_family = AF_INET6;
    memcpy(&address->six.sin6_port, item->port, sizeof item->port);
    memcpy(&address->six.sin6_addr, item->address, sizeof address->six.sin6_addr);
    return sizeof address->six;
  }
  address->four.sin_family = AF_INET;
  memcpy(&address->four.sin_port, item->port, sizeof item->port);
  memcpy(&address->four.sin_addr, item->address, sizeof address->four.sin_addr);
  return sizeof address->four;
}

// On loopback a connection is made or refused at once, unless the server's backlog is full. The JVM
// then asks again.
static bool connect_soon(int fd, const struct sockaddr *address, socklen_t size) {
  if (connect(fd, address, size) == 0) {
    return true;
  }
  if (errno != EINPROGRESS) {
    return false;
  }
  struct pollfd done = {.fd = fd, .events = POLLOUT};
  int error = ETIMEDOUT;
  socklen_t error_size = sizeof error;
  if (poll(&done, 1, CONNECT_MILLISECONDS) > 0) {
    (void)getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &error_size);
  }
  errno = error;
  return error == 0;
}

static int open_socket(const struct item *item) {
  union address address;
  socklen_t size = address_of(item, &address);
  int fd = socket(address.any.sa_family, item->kind == OPEN_DATAGRAM ? SOCK_DGRAM : SOCK_STREAM, 0);
  int yes = 1;
  bool works = fd >= 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0;
  if (item->kind == OPEN_CONNECTION) {
    works = works && connect_soon(fd, &address.any, size);
  } else if (item->kind == OPEN_LISTENER) {
    works = works && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
            bind(fd, &address.any, size) == 0 && listen(fd, BACKLOG) == 0;
  } else {
    works = works && bind(fd, &address.any, size) == 0;
  }
  if (!works) {
    int error = errno;
    close_descriptor(&fd);
    errno = error;
  }
  return fd;
}

// Returns the error, or 0.
static int open_item(const struct item *item, struct message *reply) {
  if (item->kind == OPEN_ROUTE) {
    int family = item->ip_version == IP_VERSION_6 ? AF_INET6 : AF_INET;
    return platform_route_through_tunnel(family, item->address) ? 0 : errno;
  }
  if (reply->descriptor_count == MAX_DESCRIPTORS) {
    return EMFILE;
  }
  int fd = item->kind == OPEN_TUNNEL ? platform_open_tunnel() : open_socket(item);
  if (fd < 0) {
    return errno;
  }
  message_add_descriptor(reply, fd);
  return 0;
}

bool open_needs_privileges(const struct message *request) {
  return message_number(request, PRIVILEGED) != 0;
}

const char *open_other_namespace(const struct message *request) {
  return message_text(request, NAMESPACE);
}

bool open_makes_tunnel(const struct message *request) {
  struct bytes items = request->fields[ITEMS];
  return items.size > 0 && items.data[0] == OPEN_TUNNEL;
}

bool open_and_reply(const struct link *link, const struct message *request, int error) {
  struct message reply = {.type = MESSAGE_OPENED};
  struct buffer faults = {0};
  bool timed_out = false;
  struct bytes items = request->fields[ITEMS];
  for (size_t at = 0; at + sizeof(struct item) <= items.size; at += sizeof(struct item)) {
    struct item item;
    memcpy(&item, items.data + at, sizeof item);
    int fault = error != 0 ? error : open_item(&item, &reply);
    timed_out |= fault == ETIMEDOUT;
    const char *text = fault == 0 ? "" : strerror(fault);
    buffer_append(&faults, text, strlen(text) + 1);
  }
  message_add_number(&reply, message_number(request, ID));
  message_add_bytes(&reply, faults.data, faults.size);
  message_add_number(&reply, timed_out);
  bool sent = message_send(link, &reply);
  buffer_free(&faults);
  message_free(&reply);
  return sent;
}
