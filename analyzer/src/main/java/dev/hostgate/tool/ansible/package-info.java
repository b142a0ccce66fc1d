/** The model of Ansible. */
@NullMarked
package dev.hostgate.tool.ansible;

import org.jspecify.annotations.NullMarked;
