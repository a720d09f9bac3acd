package dev.tarn.format.parquet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.format.FormatErrors;
import dev.tarn.setting.Setting;
import dev.tarn.store.DataFile;
import dev.tarn.value.DateTimes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;

/** Parquet's oldest timestamp, a Julian day and a time, whose day the engine takes as unsigned. */
public final class Int96 {
  /** Julian day 0, in 4714 BC, in microseconds since 1970. */
  public static final long FIRST_MICROS = -2_440_588 * DateTimes.MICROS_PER_DAY;

  /**
   * What the engine adds to a value whose day is negative. Its arithmetic wraps around, and so does
   * Spark's.
   */
  private static final long MISREADING = DateTimes.MICROS_PER_DAY << Integer.SIZE;

  private static final int WIDTH = 12;
  private static final int MOST_CACHED_FILES = 64;
  private static final Cache<DataFile, Set<Long>> MISREAD =
      CacheBuilder.newBuilder().maximumSize(MOST_CACHED_FILES).softValues().build();

  private Int96() {}

  /**
   * Returns the true value of a very early or late one. Only the file's bytes tell whether its day
   * is negative.
   */
  public static long repair(long micros, DataFile file) {
    return micros < FIRST_MICROS
            || MISREAD.asMap().computeIfAbsent(file, Int96::misread).contains(micros)
        ? micros - MISREADING
        : micros;
  }

  public static TarnException tooEarly() {
    return Condition.DATETIME_OVERFLOW.error(
        "Parquet's INT96 cannot hold a timestamp before 4714 BC. Set "
            + Setting.PARQUET_TIMESTAMP_TYPE.key()
            + " to TIMESTAMP_MICROS.");
  }

  static boolean hasNanoseconds(DataFile file) throws IOException {
    LongAdder remainders = new LongAdder();
    forEachValue(file, (day, nanos) -> remainders.add(Math.abs(nanos % 1000)));
    return remainders.sum() > 0;
  }

  private static Set<Long> misread(DataFile file) {
    Set<Long> found = new HashSet<>();
    try {
      forEachValue(
          file,
          (day, nanos) -> {
            if (day < 0) {
              found.add(FIRST_MICROS + day * DateTimes.MICROS_PER_DAY + nanos / 1000 + MISREADING);
            }
          });
    } catch (IOException e) {
      throw FormatErrors.damaged(file, "parquet", e);
    }
    return found;
  }

  private interface ValueAction {
    void accept(int day, long nanos);
  }

  private static void forEachValue(DataFile file, ValueAction action) throws IOException {
    try (SeekableByteChannel channel = file.open()) {
      FooterBytes source = new FooterBytes(channel);
      FileMetaData footer = source.read(false);
      List<SchemaTree.Leaf> leaves = SchemaTree.of(footer.getSchema()).leaves();
      for (RowGroup group : footer.getRow_groups()) {
        for (int i = 0; i < leaves.size(); i++) {
          ColumnMetaData chunk = group.getColumns().get(i).getMeta_data();
          if (chunk.getType() == Type.INT96) {
            Page.all(source.chunk(chunk), chunk.getCodec(), leaves.get(i))
                .forEach(page -> forEachValue(page, action));
          }
        }
      }
    }
  }

  private static void forEachValue(Page page, ValueAction action) {
    ByteBuffer bytes = ByteBuffer.wrap(page.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = page.valuesStart();
        page.encoding() == Encoding.PLAIN && at + WIDTH <= bytes.limit();
        at += WIDTH) {
      action.accept(bytes.getInt(at + Long.BYTES), bytes.getLong(at));
    }
  }
}
