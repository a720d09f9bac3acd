package dev.tarn.engine;

import dev.tarn.api.Condition;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;

/** The guard against a write that partitions by the wrong column. */
public final class PartitionLimit {
  private PartitionLimit() {}

  public static void check(long partitions, Settings settings) {
    long most = settings.number(Setting.MAX_PARTITIONS_PER_WRITE);
    if (partitions > most) {
      throw Condition.LIMIT_EXCEEDED.error(
          "The statement writes to more than "
              + most
              + " partitions. Partition by a coarser column, or raise "
              + Setting.MAX_PARTITIONS_PER_WRITE.key()
              + ".");
    }
  }
}
