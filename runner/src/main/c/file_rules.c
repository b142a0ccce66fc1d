#include "file_rules.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "buffer.h"

struct file_rules file_rules_parse(struct bytes list) {
  size_t count = 0;
  for (size_t at = 0; at < list.size; at++) {
    count += list.data[at] == '\0';
  }
  struct file_rules rules = {.items = allocate((count + 1) * sizeof *rules.items)};
  for (size_t at = 0; at < list.size; at += strlen(list.data + at) + 1) {
    const char *item = list.data + at;
    if (item[0] != '\0' && item[1] != '\0') {
      rules.items[rules.count++] = (struct file_rule){(enum file_rule_kind)item[0], item + 1,
                                                      strlen(item + 1), strcspn(item + 2, "*?[\\")};
    }
  }
  return rules;
}

static bool ends_at_name(const struct file_rule *rule, const char *path, size_t length) {
  return rule->length <= length &&
         (rule->length == 1 || path[rule->length] == '/' || path[rule->length] == '\0');
}

static bool covers(const struct file_rule *rule, const char *path, size_t length) {
  if (rule->kind == RULE_GUARDED_PREFIX) {
    return strncmp(path, rule->text, rule->length) == 0;
  }
  if (!ends_at_name(rule, path, length)) {
    return false;
  }
  switch (rule->kind) {
    case RULE_NATIVE:
    case RULE_SUPERVISED:
      return strncmp(path, rule->text, rule->length) == 0;
    case RULE_READ_ONLY:
    case RULE_HIDDEN:
      return strncasecmp(path, rule->text, rule->length) == 0;
    default:
      return false;
  }
}

static const struct file_rule *deepest_over(const struct file_rules *rules, const char *path) {
  size_t length = strlen(path);
  const struct file_rule *deepest = NULL;
  for (const struct file_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
    if ((deepest == NULL || rule->length > deepest->length) && covers(rule, path, length)) {
      deepest = rule;
    }
  }
  return deepest;
}

enum file_rule_kind file_rules_area(const struct file_rules *rules, const char *path) {
  const struct file_rule *deepest = deepest_over(rules, path);
  if (deepest != NULL && deepest->kind == RULE_GUARDED_PREFIX) {
    return RULE_GUARDED;
  }
  if (deepest == NULL || deepest->kind != RULE_SUPERVISED) {
    return deepest == NULL ? RULE_READ_ONLY : deepest->kind;
  }
  size_t length = strlen(path);
  for (const struct file_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
    if (rule->kind == RULE_GUARDED && ends_at_name(rule, path, length) &&
        strncasecmp(path, rule->text, rule->length) == 0) {
      return RULE_GUARDED;
    }
  }
  return RULE_SUPERVISED;
}

// A project may itself lie in a folder whose name is guarded, as an agent's worktrees do.
static const char *from_supervised_folder(const struct file_rules *rules, const char *path) {
  const struct file_rule *deepest = deepest_over(rules, path);
  const char *slash = deepest == NULL ? NULL : strrchr(deepest->text, '/');
  return slash == NULL ? path : path + (slash - deepest->text);
}

// Most paths lack the plain text after the first star, and that is quicker to find out.
static bool matches(const struct file_rule *rule, const char *path, size_t length) {
  return memmem(path, length, rule->text + 1, rule->plain_length) != NULL &&
         fnmatch(rule->text, path, 0) == 0;
}

bool file_rules_match(const struct file_rules *rules, enum file_rule_kind kind, const char *path) {
  path = kind == RULE_GUARDED_PATTERN ? from_supervised_folder(rules, path) : path;
  char folded[PATH_MAX];
  size_t length = 0;
  for (; path[length] != '\0' && length < sizeof folded - 1; length++) {
    folded[length] = (char)tolower((unsigned char)path[length]);
  }
  folded[length] = '\0';
  for (const struct file_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
    if (rule->kind == kind &&
        (kind == RULE_PINNED ? rule->length == length && strcmp(rule->text, folded) == 0
                             : matches(rule, folded, length))) {
      return true;
    }
  }
  return false;
}

void normalize_path(char *path) {
  char *end = path;
  for (const char *part = path; *part != '\0';) {
    part += strspn(part, "/");
    size_t size = strcspn(part, "/");
    if (size == 2 && strncmp(part, "..", 2) == 0) {
      while (end > path && *--end != '/') {
      }
    } else if (size > 1 || (size == 1 && part[0] != '.')) {
      *end++ = '/';
      memmove(end, part, size);
      end += size;
    }
    part += size;
  }
  if (end == path) {
    *end++ = '/';
  }
  *end = '\0';
}
