package dev.tarn.server.thin;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.base.Product;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.remote.Decoder;
import dev.tarn.jdbc.remote.Encoder;
import dev.tarn.jdbc.remote.Login;
import dev.tarn.jdbc.remote.Messages;
import dev.tarn.jdbc.remote.Protocol.Operation;
import dev.tarn.server.access.User;
import dev.tarn.server.session.Sessions;
import dev.tarn.spi.Backend;
import dev.tarn.spi.TransactionControl;
import java.time.Duration;
import java.util.UUID;

/** Answers the requests that {@link Protocol} describes. */
public final class DriverEndpoint {
  private final Sessions sessions;

  public DriverEndpoint(Sessions sessions) {
    this.sessions = sessions;
  }

  public byte[] answer(byte[] request) {
    try {
      Decoder in = new Decoder(request);
      Encoder out = new Encoder();
      out.flag(true);
      Operation operation = in.choice(Operation.values());
      String token = in.text();
      if (operation == Operation.OPEN) {
        open(Messages.login(in), out);
      } else {
        sessions.serve(
            token, DriverSession.class, session -> answer(operation, token, session, in, out));
      }
      return out.toBytes();
    } catch (RuntimeException | StackOverflowError e) {
      return refusal(SqlErrors.explain(e));
    }
  }

  public static byte[] refusal(TarnException error) {
    Encoder out = new Encoder();
    out.flag(false);
    Messages.write(out, error);
    return out.toBytes();
  }

  private void open(Login login, Encoder out) {
    User user = sessions.authenticate(login.user(), login.password());
    String token = UUID.randomUUID().toString();
    DriverSession session =
        sessions.open(token, user, login.settings(), login.zone(), DriverSession::new);
    out.text(token);
    session.writeState(out);
    out.text(Product.VERSION);
  }

  private Encoder answer(
      Operation operation, String token, DriverSession session, Decoder in, Encoder out) {
    Backend backend = session.served().backend();
    switch (operation) {
      case OPEN -> throw new IllegalArgumentException("OPEN has no session");
      case CLOSE -> sessions.close(token);
      case PING -> {
        if (!backend.isValid(Duration.ofSeconds(5))) {
          throw Condition.CONNECTION_LOST.error("The server cannot reach its metastore.");
        }
      }
      case SET_READ_ONLY -> {
        session.served().setReadOnly(in.flag());
        session.writeState(out);
      }
      case TRANSACTION -> session.control(in.choice(TransactionControl.values()), out);
      case STATE -> session.writeState(out);
      case PARAMETERS -> out.list(session.served().parameters(in.text()), out::text);
      case DESCRIBE ->
          out.optional(
              session.served().describe(in.text(), Messages.parameters(in)).orElse(null),
              out::type);
      case EXECUTE ->
          session.execute(in.number(), in.text(), Messages.parameters(in), in.number(), out);
      case EXECUTE_BATCH -> session.executeBatch(in.number(), Messages.batch(in), out);
      case FETCH -> session.fetch(in.number(), in.number(), out);
      case CANCEL -> session.cancel(in.number());
      case DATABASES -> out.list(backend.listings().databases(), out::text);
      case TABLES ->
          out.list(
              backend.listings().tables(in.text(), in.flag()), table -> Messages.write(out, table));
      case TABLE ->
          out.optional(
              backend.listings().table(in.text(), in.text()).orElse(null),
              table -> Messages.write(out, table));
      case FUNCTIONS ->
          out.list(backend.listings().functions(), function -> Messages.write(out, function));
      case KEYWORDS -> out.list(backend.listings().keywords(), out::text);
    }
    return out;
  }
}
