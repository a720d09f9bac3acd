package dev.tarn.jdbc.remote;

import dev.tarn.jdbc.remote.Protocol.Operation;
import dev.tarn.spi.Listings;
import java.util.List;
import java.util.Optional;

/** The listings of a session on a server. */
record RemoteListings(RemoteSession session) implements Listings {
  @Override
  public List<String> databases() {
    return session.call(Operation.DATABASES, out -> {}, in -> in.list(in::text));
  }

  @Override
  public List<TableEntry> tables(String database, boolean withColumns) {
    return session.call(
        Operation.TABLES,
        out -> {
          out.text(database);
          out.flag(withColumns);
        },
        in -> in.list(() -> Messages.table(in)));
  }

  @Override
  public Optional<TableEntry> table(String database, String name) {
    return session.call(
        Operation.TABLE,
        out -> {
          out.text(database);
          out.text(name);
        },
        in -> Optional.ofNullable(in.optional(() -> Messages.table(in))));
  }

  @Override
  public List<FunctionEntry> functions() {
    return session.call(Operation.FUNCTIONS, out -> {}, in -> in.list(() -> Messages.function(in)));
  }

  @Override
  public List<String> keywords() {
    return session.call(Operation.KEYWORDS, out -> {}, in -> in.list(in::text));
  }
}
