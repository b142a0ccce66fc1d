#include "namespaces.h"

#include <errno.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "../descriptors.h"
#include "../platform.h"

// Root has the right as it is. Any other user has it in the user namespace that owns this one.
bool gain_rights_over(int namespace) {
  int owner = ioctl(namespace, NS_GET_USERNS);
  bool gained = owner >= 0 && (setns(owner, CLONE_NEWUSER) == 0 || errno == EINVAL);
  int error = errno;
  close_descriptor(&owner);
  errno = error;
  return gained;
}

bool platform_enter_network(int namespace) {
  struct stat own;
  struct stat other;
  bool there = stat("/proc/self/ns/net", &own) == 0 && fstat(namespace, &other) == 0 &&
               own.st_ino == other.st_ino;
  return there || setns(namespace, CLONE_NEWNET) == 0 ||
         (gain_rights_over(namespace) && setns(namespace, CLONE_NEWNET) == 0);
}
