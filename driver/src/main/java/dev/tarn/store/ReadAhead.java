package dev.tarn.store;

import dev.tarn.api.TarnException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * Hands out items, and meanwhile fetches what the next ones need. It looks further ahead the more
 * have been taken, so a reader that stops early has fetched little.
 */
public final class ReadAhead<T> implements Iterator<T> {
  private record Fetching<T>(T item, Future<T> fetched) {}

  private final Iterator<T> items;
  private final int mostAhead;
  private final Consumer<T> fetch;
  private final Queue<Fetching<T>> ahead = new ArrayDeque<>();
  private int taken;

  public ReadAhead(Iterator<T> items, int mostAhead, Consumer<T> fetch) {
    this.items = items;
    this.mostAhead = mostAhead;
    this.fetch = fetch;
  }

  @Override
  public boolean hasNext() {
    return !ahead.isEmpty() || items.hasNext();
  }

  @Override
  public T next() {
    boolean isFetching = !ahead.isEmpty();
    Fetching<T> first = isFetching ? ahead.remove() : null;
    T item = first == null ? items.next() : first.item;
    while (ahead.size() < Math.min(taken - 1, mostAhead) && items.hasNext()) {
      T later = items.next();
      ahead.add(new Fetching<>(later, Requests.start(() -> tryToFetch(later))));
    }
    taken++;
    return first == null ? item : Requests.await(first.fetched);
  }

  private T tryToFetch(T item) {
    try {
      fetch.accept(item);
    } catch (TarnException | UncheckedIOException metAgainByTheReader) {
      // Only the reader knows whether the user has leave to skip the file.
    }
    return item;
  }
}
