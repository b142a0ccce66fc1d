package dev.hostgate.control;

import java.io.IOException;

/** Takes a person's answer about what has just been shown. */
interface Prompter {
  /**
   * Returns the answer in lower case, or nothing if the person leaves it for later.
   *
   * @param keys the letters that the question offers
   */
  String answer(String question, String keys) throws IOException;
}
