/** The models of RubyGems and Bundler. */
@NullMarked
package dev.hostgate.tool.ruby;

import org.jspecify.annotations.NullMarked;
