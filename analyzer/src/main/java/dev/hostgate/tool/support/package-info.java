/** What the tools' models share: option parsing, proxies, downloads and configuration files. */
@NullMarked
package dev.hostgate.tool.support;

import org.jspecify.annotations.NullMarked;
