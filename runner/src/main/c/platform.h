// All that differs between systems. linux/ and darwin/ each implement the whole of it.
// A function that returns false or -1 sets errno.
#ifndef HOSTGATE_PLATFORM_H
#define HOSTGATE_PLATFORM_H

#include <limits.h>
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

// What cannot be learned of a process is empty, or 0. The caller frees the buffers.
struct process {
  pid_t parent;
  struct buffer program;
  // Each ends with a NUL.
  struct buffer arguments;
};
struct process platform_describe_process(pid_t process);

// Appends the entries that a process was started with, whatever it has set since.
bool platform_starting_environment(pid_t process, struct buffer *list);

bool platform_is_stopped(pid_t process);
pid_t platform_socket_creator(int socket);
void platform_die_with_parent(void);
void platform_continue_on_input(int socket, bool wanted);

// Must be called in a child that takes over as the launcher.
void platform_forget_own_process(void);

// Returns an empty file that has no name.
int platform_anonymous_file(void);

// Waits for a lock of the type F_RDLCK, or ends one with F_UNLCK. It belongs to the open file, so
// children share it.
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

// Installs a system-call filter. With `notify_fd` it gives the descriptor that reports trapped
// calls.
bool platform_install_filter(struct bytes filter, int *notify_fd);

// The same, for one that also traps the calls on files, given the list of file_rules.h.
bool platform_install_file_filter(struct bytes list, struct bytes filter, int *notify_fd);

// Returns the version of the kernel's Landlock, or 0.
unsigned platform_landlock_version(void);

// Applies Landlock. In the listed folders only the files that exist now stay readable, and of the
// Unix sockets that others have made only the listed ones stay reachable.
bool platform_apply_landlock(struct bytes list);

// Proxies for other sandboxes' processes

// Returns this process's PID namespace, or -1 if there are none.
int platform_pid_namespace(void);

// Chooses, from outside, the id of the namespace's next process.
bool platform_set_next_pid(int namespace, pid_t number);

// As fork, but the new process is a child of this one's parent.
pid_t platform_fork_sibling(void);

// Names this process, and lets ps and lsof read it.
void platform_allow_inspection_as(const char *name);

// Returns a descriptor that becomes readable when the process ends.
int platform_open_process(pid_t process);
void platform_signal_process(int process, int signal);

// The sandbox's mounts, from outside

// dev.hostgate.protocol.MountSource has the same order.
enum mount_source { MOUNT_FROM_MACHINE, MOUNT_FROM_OWN_SANDBOX, MOUNT_FROM_OTHER_SANDBOX };

// Returns this process's mount namespace, or -1 if there are none.
int platform_mount_namespace(void);

// Appends a descriptor for each path. A copy from the machine is read-only, and one from the own
// sandbox has the mounts below it too.
bool platform_copy_mounts(int namespace, enum mount_source source, char *const *paths,
                          struct buffer *copies);
bool platform_attach_mounts(int namespace, char *const *paths, const struct buffer *copies);

// The sandbox's files, from outside

// A trapped call has been handled, waits for the JVM's decision on a file, or is a call on a
// socket.
enum trap_outcome { TRAP_DONE, TRAP_QUESTION, TRAP_OTHER };

// Returns why this process cannot make a command's writes for it, or an empty text if it can.
const char *platform_why_files_are_unsupervised(void);

// Takes the list of file_rules.h, which must last for the whole run.
void platform_supervise_files(struct bytes list, bool under_landlock);

// Returns a descriptor that is readable when platform_take_closed_file has work, or -1.
int platform_closed_files_descriptor(void);
enum trap_outcome platform_take_closed_file(void);

// Adds the fields of MESSAGE_FILE_CALL. No other call may be taken until it is settled.
void platform_describe_question(struct message *question);

// Takes a MESSAGE_DECISION, or NULL if the JVM is lost.
void platform_settle_question(int notify_fd, const struct message *decision);

// The sandbox's network, from outside

enum { MAX_PROGRAM_BYTES = 256, MAX_PROTOCOL_BYTES = 32 };

// dev.hostgate.protocol.SocketAttempt.Kind has the first three in the same order.
enum attempt_kind { ATTEMPT_CONNECT, ATTEMPT_SEND, ATTEMPT_BIND, ATTEMPT_LISTEN };

// A call on a socket that waits for platform_resume.
struct attempt {
  uint64_t id;
  enum attempt_kind kind;
  // For a listener: its descriptor in /proc and the text of that link, and a Unix socket's file.
  char holder[MAX_PROGRAM_BYTES];
  char identity[MAX_PROTOCOL_BYTES];
  char file[PATH_MAX];
  char file_key[2 * MAX_PROTOCOL_BYTES];
  char protocol[MAX_PROTOCOL_BYTES];
  char program[MAX_PROGRAM_BYTES];
  struct sockaddr_storage address;
  size_t address_size;
};

// Takes the next trapped call. It fills in the attempt if the outcome is TRAP_OTHER.
enum trap_outcome platform_take_trapped_call(int notify_fd, struct attempt *attempt);
void platform_resume(int notify_fd, uint64_t id);

// Moves this process into the namespace, with the right to configure it.
bool platform_enter_network(int namespace);

// Makes the tun device, and brings it up.
int platform_open_tunnel(void);

// Gives that device an address, and the default route of the address's family.
bool platform_route_through_tunnel(int family, const void *address);

// Makes every TCP connection of this namespace fail, but for those on loopback.
bool platform_abort_connections(void);

#endif
