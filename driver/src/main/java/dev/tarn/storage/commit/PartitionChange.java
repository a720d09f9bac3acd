package dev.tarn.storage.commit;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.storage.partition.PartitionSelector;
import dev.tarn.store.Location;
import java.util.List;

/** A change to which partitions a table has, or to where they lie. */
public sealed interface PartitionChange {
  void accept(Visitor visitor);

  /** One method for each kind of change, so that the compiler finds any that is not handled. */
  interface Visitor {
    void add(Add change);

    void drop(Drop change);

    void rename(Rename change);

    void relocate(Relocate change);

    void truncate(Truncate change);

    void repair(Repair change);
  }

  /** Registers partitions, and makes their folders. */
  record Add(List<PartitionDefinition> partitions, boolean ifNotExists) implements PartitionChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.add(this);
    }
  }

  /** Unregisters partitions, and removes those of their folders that Tarn made. */
  record Drop(List<PartitionSelector> selectors, boolean ifExists) implements PartitionChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.drop(this);
    }
  }

  /** Gives a partition other values. Its folder moves if Tarn made it. */
  record Rename(PartitionSelector from, List<String> to) implements PartitionChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.rename(this);
    }
  }

  /** Points a partition at another folder, and moves nothing. */
  record Relocate(PartitionSelector partition, Location location) implements PartitionChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.relocate(this);
    }
  }

  /** Removes the rows of a managed table, or of some of its partitions, which stay registered. */
  record Truncate(PartitionSelector selector) implements PartitionChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.truncate(this);
    }
  }

  /**
   * Brings the registered partitions into line with the folders, and has the table track them from
   * now on.
   */
  record Repair(boolean addsFound, boolean dropsMissing) implements PartitionChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.repair(this);
    }
  }
}
