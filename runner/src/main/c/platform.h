// All that differs between systems. linux/ and darwin/ each implement the whole of it.
// A function that returns false or -1 sets errno.
#ifndef HOSTGATE_PLATFORM_H
#define HOSTGATE_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/types.h>

#include "buffer.h"
#include "message.h"

// Processes and files

// Returns the real path of this program.
char *platform_own_path(void);

// Returns a path by which a sandbox can start this program, and sets a descriptor that it must
// inherit for that, or -1.
char *platform_own_path_in_sandbox(int *fd);

// Appends what decides which files and network this process sees, and what it may do with them.
void platform_describe_rights(struct buffer *description);

bool platform_is_stopped(pid_t process);
pid_t platform_socket_creator(int socket);
void platform_die_with_parent(void);
void platform_continue_on_input(int socket, bool wanted);

// Returns an empty file that has no name.
int platform_anonymous_file(void);

// Sets a lock of the type F_RDLCK, F_WRLCK or F_UNLCK that belongs to the open file, so that
// children share it. Only a read lock is waited for.
bool platform_lock(int fd, short type);

// The sandbox's init

// Keeps other processes of the user from reading this one's memory and descriptors.
void platform_forbid_inspection(void);

// Does for a bare namespace what bubblewrap does for its own, and keeps only these capabilities.
bool platform_prepare_namespace(uint32_t capabilities);

// Ends and collects all that is left of the sandbox's processes.
void platform_end_sandbox(pid_t command);

// Returns this process's network namespace, or -1 if there are none.
int platform_network_namespace(void);

// Installs a system-call filter. With `watch` it gives the descriptor that reports trapped calls.
bool platform_install_filter(struct bytes filter, int *watch);

// The sandbox's network, from outside

enum { MAX_PROGRAM_BYTES = 256, MAX_PROTOCOL_BYTES = 32 };

// A call of connect or sendto that waits for platform_resume.
struct attempt {
  uint64_t id;
  bool sends;
  char protocol[MAX_PROTOCOL_BYTES];
  char program[MAX_PROGRAM_BYTES];
  struct sockaddr_storage address;
  size_t address_size;
};

// Takes the next trapped call. One that is for no IP address is resumed, and gives false.
bool platform_next_attempt(int watch, struct attempt *attempt);
void platform_resume(int watch, uint64_t id);

// Moves this process into the namespace, with the right to configure it.
bool platform_enter_network(int namespace);

// Makes the tun device, and brings it up.
int platform_open_tunnel(void);

// Gives that device an address, and the default route of the address's family.
bool platform_route_through_tunnel(int family, const void *address);

// Makes every TCP connection of this namespace fail, but for those on loopback.
bool platform_abort_connections(void);

#endif
