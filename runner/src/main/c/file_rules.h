// The JVM's rules for the files that a command uses, as a table. They only say who handles a system
// call: the kernel, the supervisor or the JVM. dev.hostgate.protocol.FileRule creates them.
#ifndef HOSTGATE_FILE_RULES_H
#define HOSTGATE_FILE_RULES_H

#include <stdbool.h>
#include <stddef.h>

#include "message.h"

// Each item of the list is one of these letters and then a path or a pattern.
enum file_rule_kind {
  // Of these four, the one on the deepest path holds for all below it.
  RULE_NATIVE = 'n',
  RULE_SUPERVISED = 'w',
  RULE_READ_ONLY = 'r',
  RULE_HIDDEN = 'h',
  RULE_GUARDED_PREFIX = '+',
  // The JVM decides on the supervised writes at and below this path.
  RULE_GUARDED = 'g',
  // The JVM is asked before this very path is moved, replaced or made inaccessible.
  RULE_PINNED = 'p',
  // Patterns of fnmatch for what is guarded in a supervised folder, from that folder's name on.
  RULE_GUARDED_PATTERN = '*',
  // The JVM is told of a rename to these paths, which goes ahead if the JVM is gone.
  RULE_WATCHED_PATTERN = '?',
  // The JVM is told when these paths are read.
  RULE_READ_PATTERN = '<',
  // Even the reads of programs that walk a tree are trapped, and their links followed.
  RULE_EVERY_READ = '!',
};

struct file_rule {
  enum file_rule_kind kind;
  const char *text;
  size_t length;
  // For a pattern, the length of the plain text that follows its leading star.
  size_t plain_length;
};

struct file_rules {
  struct file_rule *items;
  size_t count;
};

// The rules point into the list, which must outlast them.
struct file_rules file_rules_parse(struct bytes list);

// Returns one of the first five kinds. A rule that restricts also holds in another letter case,
// which some file systems ignore.
enum file_rule_kind file_rules_area(const struct file_rules *rules, const char *path);

// Tells whether a pinned path, or a pattern of the kind, matches. Those are in lower case.
bool file_rules_match(const struct file_rules *rules, enum file_rule_kind kind, const char *path);

// Takes ".", ".." and repeated slashes out of an absolute path, without a look at the disk.
void normalize_path(char *path);

#endif
