/** Socket, DNS, file transfer and key server clients. */
@NullMarked
package dev.hostgate.tool.remote;

import org.jspecify.annotations.NullMarked;
