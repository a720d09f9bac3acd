package dev.tarn.storage.listing;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalPaths;

/** The folders that hold a person's work, and that no statement empties. */
public final class PersonalFolders {
  private PersonalFolders() {}

  /** Refuses the home directory and those above it. */
  public static void requireNotHome(Location real, FileListing listing) {
    refuse(real, listing.real(LocalPaths.homeDirectory()), "home");
  }

  /** Refuses the working directory too, and a whole bucket. */
  public static void requireNone(Location real, FileListing listing) {
    if (!real.isLocal() && real.isTop()) {
      throw Condition.INVALID_OPERATION.error(
          "The location "
              + real.quoted()
              + " is a whole bucket, so it cannot be emptied. Use a folder of its own.");
    }
    refuse(real, listing.real(LocalPaths.workingDirectory()), "working");
    requireNotHome(real, listing);
  }

  private static void refuse(Location folder, Location personal, String kind) {
    if (folder.contains(personal)) {
      throw Condition.INVALID_OPERATION.error(
          "The folder "
              + Quoting.name(folder.uri())
              + (folder.equals(personal) ? " is the " : " holds the ")
              + kind
              + " directory, so it cannot be emptied. Use a folder of its own.");
    }
  }
}
