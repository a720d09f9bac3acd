package dev.tarn.storage.journal;

import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.storage.lock.Leases;
import dev.tarn.store.Marks;
import java.util.function.Supplier;

/** The marks of all operations. They change only with the count of publications. */
public final class MarkedKeys implements Supplier<Marks> {
  private record Seen(long publications, Marks marks) {}

  private final Metastore metastore;
  private final Leases leases;
  private volatile Seen last = new Seen(-1, Marks.NONE);

  public MarkedKeys(Metastore metastore, Leases leases) {
    this.metastore = metastore;
    this.leases = leases;
  }

  @Override
  public Marks get() {
    Seen known = last;
    Seen now =
        metastore.read(
            catalog -> {
              long publications = catalog.publications();
              return publications == known.publications
                  ? known
                  : new Seen(
                      publications,
                      leases.all(catalog).stream()
                          .map(lease -> Journal.hiddenBy(lease, metastore.paths()))
                          .reduce(Marks.NONE, Marks::plus));
            });
    last = now;
    return now.marks;
  }
}
