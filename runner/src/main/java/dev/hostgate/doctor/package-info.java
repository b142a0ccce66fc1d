/** {@code hostgate doctor}, which tries each mechanism and says how to mend what fails. */
@NullMarked
package dev.hostgate.doctor;

import org.jspecify.annotations.NullMarked;
