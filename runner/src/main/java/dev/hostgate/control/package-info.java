/** Carries out what a person decides: switches, grants, denies, trust and reviews. */
@NullMarked
package dev.hostgate.control;

import org.jspecify.annotations.NullMarked;
