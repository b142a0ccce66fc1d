// Aborts connections as `ss --kill` does. It needs a kernel with CONFIG_INET_DIAG_DESTROY.
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#include "../descriptors.h"
#include "../platform.h"

enum { MAX_REPLY_BYTES = 32 << 10, LOOPBACK_NETWORK = 127 };

static bool ask(int fd, uint16_t type, uint16_t flags, uint8_t family,
                const struct inet_diag_sockid *socket) {
  struct {
    struct nlmsghdr header;
    struct inet_diag_req_v2 body;
  } request = {
      {.nlmsg_len = sizeof request, .nlmsg_type = type, .nlmsg_flags = NLM_F_REQUEST | flags},
      {.sdiag_family = family,
       .sdiag_protocol = IPPROTO_TCP,
       .idiag_states = ~(1U << TCP_LISTEN),
       .id = *socket}};
  return send(fd, &request, sizeof request, 0) >= 0;
}

static bool is_on_loopback(const struct inet_diag_msg *socket) {
  struct in6_addr peer;
  memcpy(&peer, socket->id.idiag_dst, sizeof peer);
  if (socket->idiag_family == AF_INET) {
    return peer.s6_addr[0] == LOOPBACK_NETWORK;
  }
  return IN6_IS_ADDR_V4MAPPED(&peer)
             ? peer.s6_addr[sizeof peer - sizeof(struct in_addr)] == LOOPBACK_NETWORK
             : IN6_IS_ADDR_LOOPBACK(&peer);
}

// One socket reads the list of connections, while the other sends the requests to destroy them.
static bool abort_family(int list, int destroyer, uint8_t family) {
  if (!ask(list, SOCK_DIAG_BY_FAMILY, NLM_F_DUMP, family, &(struct inet_diag_sockid){0})) {
    return false;
  }
  char reply[MAX_REPLY_BYTES];
  for (ssize_t size; (size = recv(list, reply, sizeof reply, 0)) > 0;) {
    struct nlmsghdr header;
    for (size_t at = 0; at < (size_t)size; at += NLMSG_ALIGN(header.nlmsg_len)) {
      memcpy(&header, reply + at, sizeof header);
      if (header.nlmsg_type != SOCK_DIAG_BY_FAMILY) {
        return header.nlmsg_type == NLMSG_DONE;
      }
      struct inet_diag_msg socket;
      memcpy(&socket, reply + at + sizeof header, sizeof socket);
      if (!is_on_loopback(&socket)) {
        (void)ask(destroyer, SOCK_DESTROY, 0, family, &socket.id);
      }
    }
  }
  return false;
}

bool platform_abort_connections(void) {
  int list = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  int destroyer = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  bool aborted = list >= 0 && destroyer >= 0 && abort_family(list, destroyer, AF_INET) &&
                 abort_family(list, destroyer, AF_INET6);
  close_descriptor(&list);
  close_descriptor(&destroyer);
  return aborted;
}
