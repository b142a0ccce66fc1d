/** The model of Terraform and OpenTofu. */
@NullMarked
package dev.hostgate.tool.terraform;

import org.jspecify.annotations.NullMarked;
