/** Container engines, image tools and Kubernetes clients. */
@NullMarked
package dev.hostgate.tool.containers;

import org.jspecify.annotations.NullMarked;
