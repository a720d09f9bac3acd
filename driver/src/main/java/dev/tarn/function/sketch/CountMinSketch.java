package dev.tarn.function.sketch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.tarn.api.SimpleType;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.Sizes;
import dev.tarn.function.hash.RowHashes;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** A table of counters from which the frequency of any value can be estimated, in Spark's bytes. */
public final class CountMinSketch {
  private static final int VERSION = 1;

  private final long[] multipliers;
  private final long[][] counters;
  private long total;

  private CountMinSketch(int depth, int width, int seed) {
    Random random = new Random(seed);
    multipliers =
        LongStream.generate(() -> random.nextInt(Integer.MAX_VALUE)).limit(depth).toArray();
    counters = new long[depth][width];
  }

  public static void declare(Declarations functions) {
    functions
        .declare(
            Declaration.Role.AGGREGATE,
            "count_min_sketch(column, epsilon, confidence, seed)",
            "A count-min sketch of the values.",
            CountMinSketch::resolve)
        .withNamedArguments();
  }

  private static RexNode resolve(Call call) {
    if (!call.type(0).isIntegral()
        && call.type(0) != SimpleType.STRING
        && call.type(0) != SimpleType.BINARY) {
      throw call.mismatch(0, "an integer, a string or bytes");
    }
    if (!(call.constant(1) instanceof Double error) || !(error > 0)) {
      throw call.mismatch(1, "a positive DOUBLE");
    }
    if (!(call.constant(2) instanceof Double confidence) || !(confidence > 0 && confidence < 1)) {
      throw call.mismatch(2, "a DOUBLE between 0 and 1");
    }
    if (!call.type(3).isIntegral() || !(call.constant(3) instanceof Number seed)) {
      throw call.mismatch(3, "an integer");
    }
    int width = (int) Math.ceil(2 / error);
    int depth = (int) Math.ceil(-Math.log1p(-confidence) / Math.log(2));
    Sizes.checkedLength((long) width * depth * Long.BYTES);
    return Sketching.ofGroup(call)
        .java(
            arguments -> {
              CountMinSketch sketch = new CountMinSketch(depth, width, seed.intValue());
              arguments.asList(0).forEach(value -> sketch.add(requireNonNull(value)));
              return sketch.toBytes();
            });
  }

  private void add(Object value) {
    total++;
    if (value instanceof Number number) {
      for (int i = 0; i < counters.length; i++) {
        long hash = multipliers[i] * number.longValue();
        counters[i][
            (int) ((hash + (hash >> Integer.SIZE)) & Integer.MAX_VALUE) % counters[i].length]++;
      }
      return;
    }
    byte[] bytes = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    int first = (int) RowHashes.murmur3(bytes, 0);
    int second = (int) RowHashes.murmur3(bytes, first);
    for (int i = 0; i < counters.length; i++) {
      counters[i][Math.abs((first + i * second) % counters[i].length)]++;
    }
  }

  private byte[] toBytes() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeInt(VERSION);
    out.writeLong(total);
    out.writeInt(counters.length);
    out.writeInt(counters[0].length);
    LongStream.concat(LongStream.of(multipliers), Stream.of(counters).flatMapToLong(LongStream::of))
        .forEach(out::writeLong);
    return out.toByteArray();
  }
}
