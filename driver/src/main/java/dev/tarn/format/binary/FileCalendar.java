package dev.tarn.format.binary;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.value.DateTimes;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/**
 * The calendar in which a file counts its early dates and timestamps.
 *
 * @param zone the writer's time zone, which matters only to the legacy calendar
 */
public record FileCalendar(Mode mode, ZoneId zone) {
  /** All calendars agree from this day on, which is 1582-10-15. */
  public static final int FIRST_COMMON_DAY = -141_427;

  /** All calendars agree from this instant on, which is the start of 1900 in UTC. */
  public static final long FIRST_COMMON_MICROS = -2_208_988_800_000_000L;

  public static final FileCalendar GREGORIAN = new FileCalendar(Mode.CORRECTED, ZoneOffset.UTC);

  /** The key of the metadata that gives {@link #zone}. */
  public static final String ZONE_KEY = "org.apache.spark.timeZone";

  /** The values of Spark's rebase settings. */
  public enum Mode {
    /** Proleptic Gregorian, as in Tarn. */
    CORRECTED,
    /** Julian before the reform, as in Hive and Spark 2. */
    LEGACY,
    /** Unknown, so that an early value is an error. */
    EXCEPTION;

    public static Mode of(Setting setting, Settings settings) {
      return valueOf(settings.get(setting).toUpperCase(Locale.ROOT));
    }
  }

  /** The two kinds of value whose calendars Spark changed, and flags, separately. */
  public enum Scope {
    DATETIME("org.apache.spark.legacyDateTime", "3.0.0"),
    INT96("org.apache.spark.legacyINT96", "3.1.0");

    private final String flag;
    private final String firstGregorianVersion;

    Scope(String flag, String firstGregorianVersion) {
      this.flag = flag;
      this.firstGregorianVersion = firstGregorianVersion;
    }
  }

  /** Returns the calendar in which Hive's and ORC's own code would write in this JVM. */
  public static FileCalendar ofJavaUtil() {
    return new FileCalendar(Mode.LEGACY, ZoneId.systemDefault());
  }

  /** Returns the calendar that a file's metadata states, or {@code fallback} if it states none. */
  public static FileCalendar stated(
      Scope scope, Map<String, String> metadata, FileCalendar fallback) {
    String version = metadata.get(SparkMetadata.VERSION_KEY);
    if (version == null) {
      return fallback;
    } else if (version.compareTo(scope.firstGregorianVersion) >= 0
        && !metadata.containsKey(scope.flag)) {
      return GREGORIAN;
    }
    String zone = metadata.get(ZONE_KEY);
    return new FileCalendar(
        Mode.LEGACY, zone == null ? fallback.zone : TimeZone.getTimeZone(zone).toZoneId());
  }

  /** Returns the metadata by which a new file states this calendar. */
  public Map<String, String> metadata(Scope scope) {
    return mode == Mode.LEGACY
        ? Map.of(
            SparkMetadata.VERSION_KEY,
            SparkMetadata.VERSION,
            scope.flag,
            "",
            ZONE_KEY,
            TimeZone.getTimeZone(zone).getID())
        : Map.of(SparkMetadata.VERSION_KEY, SparkMetadata.VERSION);
  }

  public int readDays(int days) {
    return differs(days < FIRST_COMMON_DAY) ? HybridCalendar.toGregorianDays(days) : days;
  }

  public long readMicros(long micros) {
    return differs(micros < FIRST_COMMON_MICROS)
        ? HybridCalendar.toGregorianMicros(micros, zone)
        : micros;
  }

  public int writeDays(int days) {
    int stored = differs(days < FIRST_COMMON_DAY) ? HybridCalendar.fromGregorianDays(days) : days;
    if (readDays(stored) != days) {
      throw missing("date " + LocalDate.ofEpochDay(days));
    }
    return stored;
  }

  public long writeMicros(long micros) {
    long stored =
        differs(micros < FIRST_COMMON_MICROS)
            ? HybridCalendar.fromGregorianMicros(micros, zone)
            : micros;
    if (readMicros(stored) != micros) {
      throw missing("timestamp " + DateTimes.toInstant(micros));
    }
    return stored;
  }

  private boolean differs(boolean early) {
    if (early && mode == Mode.EXCEPTION) {
      throw Condition.INCONSISTENT_BEHAVIOR_CROSS_VERSION.error(
          "A date before 1582-10-15 or a timestamp before 1900 depends on the file's calendar, and the rebase mode is EXCEPTION. Set it to LEGACY for Hive's and Spark 2's calendar, or else to CORRECTED.");
    }
    return early && mode == Mode.LEGACY;
  }

  private static TarnException missing(String value) {
    return Condition.DATETIME_OVERFLOW.error(
        "The "
            + value
            + " does not exist in the Julian and Gregorian calendar that these files use. Store it in a Parquet table with the rebase mode CORRECTED.");
  }
}
