package dev.hostgate.tool.javascript;

import dev.hostgate.registry.Registry;
import dev.hostgate.value.PartialString;

/** The package managers that share package.json and npm's registry protocol. */
enum NodePackageClient {
  NPM("npm", Registry.NPM),
  PNPM("pnpm", Registry.NPM),
  YARN_CLASSIC("yarn", Registry.YARN),
  YARN_BERRY("yarn", Registry.YARN),
  BUN("bun", Registry.NPM);

  private final String program;
  private final Registry registry;

  NodePackageClient(String program, Registry registry) {
    this.program = program;
    this.registry = registry;
  }

  PartialString defaultRegistry() {
    return PartialString.of(registry.index()).from(program + "'s default registry");
  }
}
