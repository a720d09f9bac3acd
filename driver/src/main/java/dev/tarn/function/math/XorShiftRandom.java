package dev.tarn.function.math;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.Random;

/** The generator that gives the same numbers as Spark's does for a seed. */
final class XorShiftRandom extends Random {
  private static final long serialVersionUID = 1;
  private static final int HASH_SEED = 0x3c074a61;

  private long state;

  XorShiftRandom(long seed) {
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
    int low = Hashing.murmur3_32_fixed(HASH_SEED).hashBytes(bytes).asInt();
    int high = Hashing.murmur3_32_fixed(low).hashBytes(bytes).asInt();
    state = ((long) high << Integer.SIZE) | Integer.toUnsignedLong(low);
  }

  @Override
  protected synchronized int next(int bits) {
    state ^= state << 21;
    state ^= state >>> 35;
    state ^= state << 4;
    return (int) (state & ((1L << bits) - 1));
  }
}
