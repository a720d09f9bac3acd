package dev.tarn.server.avatica;

import java.util.Map;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service.CommitResponse;
import org.apache.calcite.avatica.remote.Service.RollbackResponse;

/** Makes the two responses whose constructors Avatica keeps to its own package. */
final class ResponseFactory {
  private ResponseFactory() {}

  static CommitResponse commit() {
    return JsonService.MAPPER.convertValue(Map.of("response", "commit"), CommitResponse.class);
  }

  static RollbackResponse rollback() {
    return JsonService.MAPPER.convertValue(Map.of("response", "rollback"), RollbackResponse.class);
  }
}
