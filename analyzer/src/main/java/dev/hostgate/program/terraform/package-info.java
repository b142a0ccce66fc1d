/** Terraform and OpenTofu. */
@NullMarked
package dev.hostgate.program.terraform;

import org.jspecify.annotations.NullMarked;
