// The tun device through which a held command's packets reach the JVM.
#include <errno.h>
#include <fcntl.h>
#include <linux/if_tun.h>
#include <linux/rtnetlink.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../platform.h"

#define DEVICE "hostgate0"

// Large packets make for few system calls. The queue takes thousands of connections that start at
// once.
enum { MTU = 65520, QUEUE_PACKETS = 8192, MAX_REQUEST_BYTES = 256 };

union request {
  struct nlmsghdr header;
  char bytes[MAX_REQUEST_BYTES];
};

static void append(union request *request, const void *data, size_t size) {
  memcpy(request->bytes + request->header.nlmsg_len, data, size);
  request->header.nlmsg_len += (uint32_t)NLMSG_ALIGN(size);
}

static union request begin(uint16_t type, uint16_t flags, const void *body, size_t size) {
  union request request;
  memset(&request, 0, sizeof request);
  request.header.nlmsg_len = NLMSG_HDRLEN;
  request.header.nlmsg_type = type;
  request.header.nlmsg_flags = (uint16_t)(NLM_F_REQUEST | NLM_F_ACK | flags);
  append(&request, body, size);
  return request;
}

static void add_attribute(union request *request, uint16_t type, const void *data, size_t size) {
  struct rtattr attribute = {.rta_len = (uint16_t)RTA_LENGTH(size), .rta_type = type};
  append(request, &attribute, sizeof attribute);
  append(request, data, size);
}

static bool submit(const union request *request) {
  struct {
    struct nlmsghdr header;
    struct nlmsgerr result;
  } reply;
  int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
  bool answered = fd >= 0 && send(fd, request, request->header.nlmsg_len, 0) >= 0 &&
                  recv(fd, &reply, sizeof reply, 0) == (ssize_t)sizeof reply;
  int error = answered ? -reply.result.error : errno;
  close_descriptor(&fd);
  errno = error;
  return answered && error == 0;
}

static bool bring_up(void) {
  struct ifinfomsg link = {
      .ifi_index = (int)if_nametoindex(DEVICE), .ifi_flags = IFF_UP, .ifi_change = IFF_UP};
  union request request = begin(RTM_NEWLINK, 0, &link, sizeof link);
  add_attribute(&request, IFLA_MTU, &(uint32_t){MTU}, sizeof(uint32_t));
  add_attribute(&request, IFLA_TXQLEN, &(uint32_t){QUEUE_PACKETS}, sizeof(uint32_t));
  return submit(&request);
}

// With a virtio header the kernel leaves checksums out, which packets that stay here do not need.
int platform_open_tunnel(void) {
  struct ifreq device = {.ifr_name = DEVICE, .ifr_flags = IFF_TUN | IFF_NO_PI | IFF_VNET_HDR};
  int fd = open("/dev/net/tun", O_RDWR | O_NONBLOCK | O_CLOEXEC);
  if (fd >= 0 && (ioctl(fd, TUNSETIFF, &device) < 0 || ioctl(fd, TUNSETOFFLOAD, TUN_F_CSUM) < 0 ||
                  !bring_up())) {
    int error = errno;
    close_descriptor(&fd);
    errno = error;
  }
  return fd;
}

bool platform_route_through_tunnel(int family, const void *address) {
  size_t size = family == AF_INET6 ? sizeof(struct in6_addr) : sizeof(struct in_addr);
  uint32_t index = if_nametoindex(DEVICE);
  struct ifaddrmsg own = {.ifa_family = (uint8_t)family,
                          .ifa_prefixlen = (uint8_t)(size * 8),
                          .ifa_flags = IFA_F_NODAD,
                          .ifa_index = index};
  union request assignment = begin(RTM_NEWADDR, NLM_F_CREATE, &own, sizeof own);
  add_attribute(&assignment, IFA_LOCAL, address, size);
  struct rtmsg everywhere = {.rtm_family = (uint8_t)family,
                             .rtm_table = RT_TABLE_MAIN,
                             .rtm_protocol = RTPROT_STATIC,
                             .rtm_scope = family == AF_INET ? RT_SCOPE_LINK : RT_SCOPE_UNIVERSE,
                             .rtm_type = RTN_UNICAST};
  union request route = begin(RTM_NEWROUTE, NLM_F_CREATE, &everywhere, sizeof everywhere);
  add_attribute(&route, RTA_OIF, &index, sizeof index);
  return index != 0 && submit(&assignment) && submit(&route);
}
