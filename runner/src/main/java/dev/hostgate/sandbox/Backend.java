package dev.hostgate.sandbox;

import java.io.IOException;

/** A program that can enforce a {@link Confinement}, or a part of one. */
interface Backend {
  String program();

  Health.Level level();

  /** Tells whether one file can be shown in place of another. */
  boolean showsStandIns();

  /** Makes ready what one run needs. Its working folder may turn out to be hidden. */
  Fence fence(Confinement confinement, GuardedPaths guarded) throws IOException;

  /** Returns a fence for a trial of the network, with which nothing on disk need be prepared. */
  Fence bare();

  /** Throws unless a trial shows that it blocks what its level promises. */
  void prove(Probe probe) throws UnavailableException, IOException;
}
