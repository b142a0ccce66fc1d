/** Ansible. */
@NullMarked
package dev.hostgate.program.ansible;

import org.jspecify.annotations.NullMarked;
