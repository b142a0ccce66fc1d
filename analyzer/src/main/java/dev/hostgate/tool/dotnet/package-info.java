/** The .NET SDK and NuGet. */
@NullMarked
package dev.hostgate.tool.dotnet;

import org.jspecify.annotations.NullMarked;
