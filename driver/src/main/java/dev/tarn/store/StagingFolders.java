package dev.tarn.store;

/** The names of staging folders. They start with a dot, so Spark and Hive skip them. */
public final class StagingFolders {
  private static final String PREFIX = ".tarn-staging-";

  private StagingFolders() {}

  public static boolean isStaging(Location location) {
    return location.name().startsWith(PREFIX);
  }

  public static boolean belongsTo(Location staging, String operationId) {
    return staging.name().startsWith(PREFIX + operationId);
  }

  public static Location in(Location parent, String operationId) {
    return parent.child(PREFIX + operationId);
  }

  /** Returns the name that recovery gives a staging folder, out of its writer's reach. */
  public static Location fenced(Location staging) {
    return staging.parent().child(staging.name() + "-undo");
  }

  public static Location fencedEntry(Location entry) {
    Location folder = entry.parent();
    return (isStaging(folder) || folder.isTop() ? fenced(folder) : fencedEntry(folder))
        .child(entry.name());
  }
}
