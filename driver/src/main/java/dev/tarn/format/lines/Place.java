package dev.tarn.format.lines;

import dev.tarn.api.TarnException;
import java.util.Comparator;

/** A line of a file, counted from 1 at the start of its part. */
public record Place(FilePart part, long line) {
  static final Comparator<Place> ORDER =
      Comparator.comparing((Place place) -> place.part.file().location())
          .thenComparingLong(place -> place.part.start())
          .thenComparingLong(Place::line);

  /** Returns words such as "line 7 of /data/a.csv". It reads the lines before the part. */
  public String describe(TextFiles files) {
    if (part.isFirst()) {
      return "line " + line + " of " + part.file();
    }
    try (LineReader before = files.lines(new FilePart(part.file(), 0, part.start()))) {
      return "line " + (before.count() + line) + " of " + part.file();
    } catch (TarnException gone) {
      return "line " + line + " after byte " + part.start() + " of " + part.file();
    }
  }
}
