/**
 * Holds a sandboxed command to the lists, connection by connection. The subpackages are the ways in
 * which connections arrive; this package judges, records and carries them.
 */
@NullMarked
package dev.hostgate.network;

import org.jspecify.annotations.NullMarked;
