#ifndef HOSTGATE_NAMESPACES_H
#define HOSTGATE_NAMESPACES_H

#include <stdbool.h>

// Permanently gives this process the right to enter and change a namespace.
bool gain_rights_over(int namespace);

#endif
