// One call of hostgate: the launcher describes it to a JVM, and carries out the JVM's answer.
#ifndef HOSTGATE_CALL_H
#define HOSTGATE_CALL_H

#include "message.h"

// Why a JVM did not finish the call. The command has not been started in either case.
enum retry_reason { RETRY_JVM_LOST, RETRY_NEEDS_OWN_JVM };

// Makes the call with hostgate's arguments. It exits or becomes the command, and returns only if
// the call must be repeated.
enum retry_reason make_call(const struct link *jvm, char *const *arguments);

#endif
