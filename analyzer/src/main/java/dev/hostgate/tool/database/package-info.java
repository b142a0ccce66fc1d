/** Database clients. */
@NullMarked
package dev.hostgate.tool.database;

import org.jspecify.annotations.NullMarked;
