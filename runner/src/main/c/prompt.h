// Asks one question at a time at the terminal, for the JVM. Each gets exactly one MESSAGE_ANSWER,
// which is empty if nobody answered.
#ifndef HOSTGATE_PROMPT_H
#define HOSTGATE_PROMPT_H

#include "message.h"

// Takes a MESSAGE_ASK.
void prompt_begin(const struct link *link, const struct message *question);

// Returns the descriptor on which an answer is awaited, or -1.
int prompt_descriptor(void);

// Sends the answer if a line has been typed, or the time is up. Call it at least once a second.
void prompt_check(const struct link *link);

// Takes the question off the terminal, if one is open.
void prompt_withdraw(const struct link *link);

#endif
