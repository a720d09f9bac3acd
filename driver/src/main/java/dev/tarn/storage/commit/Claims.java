package dev.tarn.storage.commit;

import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.List;

/** Checks, inside a transaction, that no operation is part of the way through changing a folder. */
public final class Claims {
  /** Abandons the transaction, to be tried again when the operation has ended. */
  static final class TakenException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final transient Lease holder;

    TakenException(Lease holder) {
      super(null, null, false, false);
      this.holder = holder;
    }
  }

  private final List<Lease> holders;
  private final FileTree files;

  Claims(List<Lease> leases, FileTree files) {
    holders = leases.stream().filter(lease -> !lease.journal().claims().isEmpty()).toList();
    this.files = files;
  }

  /**
   * Returns only if nothing at, under or above the path is being changed. Otherwise the caller is
   * run again later.
   */
  public void requireSettled(Path path) {
    for (Lease holder : holders) {
      if (holder.journal().overlaps(path) || holder.journal().overlaps(files.realPath(path))) {
        throw new TakenException(holder);
      }
    }
  }
}
