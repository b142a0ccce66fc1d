package dev.hostgate.settings;

import java.util.Locale;

/** Where settings come from, strongest first. */
public enum SettingsLayer {
  /** The administrator's file. */
  MANAGED,
  /** {@code --settings}, {@code --allow}, {@code --deny} and the like. */
  FLAGS,
  /** What {@code hostgate sandbox}, {@code hostgate net} and {@code hostgate path} have set. */
  SESSION,
  /** The {@code HOSTGATE_…} switches. */
  ENVIRONMENT,
  /** The files in {@code .hostgate}, of this project and of those above and inside it. */
  PROJECT,
  /** The user's settings file. */
  USER,
  /** What holds where nothing is set. */
  DEFAULT;

  /** Returns the name used in JSON and in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
