/** Container engines, Kubernetes clients and the command lines of clouds. */
@NullMarked
package dev.hostgate.tool.containers;

import org.jspecify.annotations.NullMarked;
