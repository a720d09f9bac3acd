package dev.tarn.server.avatica;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.server.session.Sessions;
import java.io.PrintWriter;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.jspecify.annotations.Nullable;

/** Decodes a request in either of Avatica's encodings, and encodes the answer in the same. */
public final class AvaticaEndpoint {
  private final Sessions sessions;

  /** An HTTP reply. Status 401 asks the client for Basic authentication. */
  public record Reply(int status, String contentType, byte[] body) {}

  public AvaticaEndpoint(Sessions sessions) {
    this.sessions = sessions;
  }

  public Reply answer(HttpCall call) {
    return handle(call, null);
  }

  /** Refuses a request, of whose body only the start need be given. */
  public Reply refuse(HttpCall call, TarnException reason) {
    return handle(call, reason);
  }

  private Reply handle(HttpCall call, @Nullable TarnException refusal) {
    AvaticaService service = new AvaticaService(sessions, call);
    if (call.isJson()) {
      JsonHandler json =
          new JsonHandler(service, NoopMetricsSystem.getInstance()) {
            @Override
            public HandlerResponse<String> convertToErrorResponse(Exception e) {
              return e instanceof LoginNeeded
                  ? unauthenticatedErrorResponse(forClient(e))
                  : super.convertToErrorResponse(forClient(e));
            }
          };
      HandlerResponse<String> reply =
          refusal == null
              ? json.apply(new String(call.body(), UTF_8))
              : json.convertToErrorResponse(refusal);
      return new Reply(
          reply.getStatusCode(),
          "application/json;charset=utf-8",
          reply.getResponse().getBytes(UTF_8));
    }
    ProtobufHandler protobuf =
        new ProtobufHandler(
            service, new ProtobufTranslationImpl(), NoopMetricsSystem.getInstance()) {
          @Override
          public HandlerResponse<byte[]> convertToErrorResponse(Exception e) {
            return e instanceof LoginNeeded
                ? unauthenticatedErrorResponse(forClient(e))
                : super.convertToErrorResponse(forClient(e));
          }
        };
    HandlerResponse<byte[]> reply =
        refusal == null ? protobuf.apply(call.body()) : protobuf.convertToErrorResponse(refusal);
    return new Reply(reply.getStatusCode(), "application/octet-stream", reply.getResponse());
  }

  /** Failures inside a session are explained where they happen, so any other is the request's. */
  private static AvaticaRuntimeException forClient(Exception failure) {
    TarnException error =
        failure instanceof TarnException || failure instanceof LoginNeeded
            ? SqlErrors.explain(failure)
            : Condition.INVALID_JDBC_CALL.error(
                "The request is not a well-formed Avatica message.");
    return new ClientError(String.valueOf(error.getMessage()), error.condition().sqlState());
  }

  /** Avatica sends the printed stack trace to the client, so this one prints only its message. */
  private static final class ClientError extends AvaticaRuntimeException {
    private static final long serialVersionUID = 1L;

    ClientError(String message, String sqlState) {
      super(message, 0, sqlState, AvaticaSeverity.ERROR);
    }

    @Override
    public void printStackTrace(PrintWriter out) {
      out.print(getErrorMessage());
    }
  }
}
