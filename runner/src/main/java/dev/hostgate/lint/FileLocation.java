package dev.hostgate.lint;

/**
 * A range in a file. Lines and columns count from 1, columns in code points, and the end is the
 * position after the last character.
 *
 * @param file the path from the repository's root; absolute for a file outside it
 */
public record FileLocation(String file, int line, int column, int endLine, int endColumn)
    implements Comparable<FileLocation> {

  @Override
  public int compareTo(FileLocation other) {
    int order = file.compareTo(other.file);
    order = order != 0 ? order : Integer.compare(line, other.line);
    return order != 0 ? order : Integer.compare(column, other.column);
  }
}
