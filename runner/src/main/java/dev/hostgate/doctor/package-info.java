/** {@code hostgate doctor}, which tests each mechanism and says how to fix what fails. */
@NullMarked
package dev.hostgate.doctor;

import org.jspecify.annotations.NullMarked;
