/** The .NET SDK and NuGet. */
@NullMarked
package dev.hostgate.program.dotnet;

import org.jspecify.annotations.NullMarked;
