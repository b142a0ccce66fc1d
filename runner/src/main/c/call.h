// One call of hostgate: the launcher describes it to a JVM, and does what that answers.
#ifndef HOSTGATE_CALL_H
#define HOSTGATE_CALL_H

#include "message.h"

// Why a JVM did not see the call through. The command has then not been started.
enum setback { SETBACK_JVM_LOST, SETBACK_NEEDS_OWN_JVM };

// Takes hostgate's arguments. It exits or becomes the command, and returns only after a setback.
enum setback make_call(const struct link *jvm, char *const *arguments);

#endif
